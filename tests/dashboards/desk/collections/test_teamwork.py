"""Sharing with chosen colleagues, cases, and handing a collection over."""

import csv
import io

from dashboards.desk.collections.models import Collection
from dashboards.desk.collections.upkeep import held_ids
from ir.incidents.editing import Editor
from tests.support.articles import make_article
from tests.support.collections import Collector, ids
from tests.support.desk import filled
from tests.support.incidents import FAIR, SEIZED, SHOT, STABBED, groups, write
from tests.support.newsroom import texts

SAVED = make_article(url="https://blog.example/a", title="Rota de contrabando", maintext="Texto reservado.")


def test_readers_read_editors_change_the_contents_and_only_the_owner_the_rest(desk, ana, chief):
    bia, pk, private = Collector(desk, user := desk.add_user("bia")), ana.create(), ana.create("Só minha")
    ana.receive(private, [SAVED])

    def allowed(who):
        reads = ["", "casos/", "imprimir/", "boletim/html/", "exportar/csv/", "casos/exportar/csv/"]
        replies = {
            "read": [who.client.get(f"/colecoes/{pk}/{path}") for path in reads]
            + [who.api.get(f"/api/collections/{pk}/cases")],
            "edit": [
                who.post("adicionar/", collection=pk, ids="nada"),
                who.post(f"{pk}/casos/remover/", case="nada"),
                who.post(f"{pk}/fontes/remover/", source="nada"),
                who.call("post", f"/{pk}/cases", ids=["nada"]),
                who.call("post", f"/{pk}/requests", url="https://blog.example/b"),
            ],
            "own": [
                who.client.get(f"/colecoes/{pk}/acesso/"),
                who.post(f"{pk}/renomear/", name="Fronteira"),
                who.call("patch", f"/{pk}", name="Fronteira"),
            ],
        }
        outcomes = {right: {reply.status_code < 400 for reply in each} for right, each in replies.items()}
        assert all(len(outcome) == 1 for outcome in outcomes.values())
        return [right for right, outcome in outcomes.items() if True in outcome]

    path = f"/colecoes/{pk}/acesso/"
    left_open = ana.client.get(path)
    assert ana.call("patch", f"/{pk}", shared_with={"Chefe": "read"}).json()["shared_with"] == {
        "chefe": "read"
    }
    assert allowed(bia) == []
    ana.client.post(path, filled(left_open, None, **{f"user-{user.pk}": "edit"}))
    assert [allowed(who) for who in (chief, bia, ana)] == [
        ["read"],
        ["read", "edit"],
        ["read", "edit", "own"],
    ]
    assert [who.overview()["Fronteira"]["editable"] for who in (chief, bia)] == [False, True]
    assert {bia.call("delete", f"/{pk}").status_code, bia.post(f"{pk}/compartilhar/").status_code} == {404}
    # An editor cannot pull in a page that only the owner may read.
    assert bia.call("post", f"/{pk}/pages", ids=[SAVED.id]).json() == {"added": 0}
    assert "Nada de novo" in bia.post("adicionar/", collection=pk, ids=SAVED.id).text

    refused = ana.call("patch", f"/{pk}", name="Outra", shared_with={"zeca": "read"})
    assert refused.status_code == 400 and "zeca" in refused.json()["detail"] and "Fronteira" in ana.overview()
    ana.call("patch", f"/{pk}", shared=False)
    assert allowed(bia) == allowed(chief) == []


def test_an_admin_takes_over_only_what_a_deactivated_owner_had_shared(desk, ana, chief):
    bia, shared, private = Collector(desk, desk.add_user("bia")), ana.create(), ana.create("Só minha")
    chief.create("fronteira")
    ana.call("patch", f"/{shared}", shared_with={"bia": "edit"})
    assert chief.post(f"{shared}/assumir/").status_code == 404
    desk.analyst.is_active = False
    desk.analyst.save()
    assert "Assumir Fronteira" in chief.read("") and "Só minha" not in chief.read("")
    assert (bia.post(f"{shared}/assumir/").status_code, chief.post(f"{private}/assumir/").status_code) == (
        403,
        404,
    )
    assert "agora é sua" in chief.post(f"{shared}/assumir/").text
    taken = bia.overview()["Fronteira (2)"]
    assert (taken["owner"], taken["shared_with"]) == ("chefe", {"ana": "edit", "bia": "edit"})
    assert Collection.objects.get(pk=private).owner == desk.analyst


def test_cases_follow_merges_outlast_retention_and_are_handed_over_with_saved_pages(ana, writer):
    write(writer, SHOT, STABBED, SEIZED, FAIR, batch=4)
    editor = Editor(writer.engine, writer.lock, writer.regions(), "plantão")
    case_of = {report: case for case, reports in groups(writer.engine).items() for report in reports}
    shot, stabbed, seized = (case_of[report.id] for report in (SHOT, STABBED, SEIZED))
    pk = ana.create(articles=[FAIR])
    ana.receive(pk, [SAVED])
    assert "Caso adicionado" in ana.post("adicionar/", collection=pk, case=stabbed).text
    assert ana.call("post", f"/{pk}/cases", ids=[seized, seized, stabbed, "nada"]).json() == {"added": 1}

    def held():
        return [case["id"] for case in ana.api.get(f"/api/collections/{pk}/cases").json()]

    def exported(path, column):
        text = b"".join(ana.client.get(f"/colecoes/{pk}/{path}").streaming_content).decode("utf-8-sig")
        return {row[column] for row in csv.DictReader(io.StringIO(text), delimiter=";")}

    merge = editor.merge([shot, stabbed])
    assert (held(), ana.overview()["Fronteira"]["cases"]) == ([seized, shot], 2)
    assert "(já contém)" in ana.read("escolher/", case=shot)
    assert "já está em" in ana.post("adicionar/", collection=pk, case=shot).text
    assert held_ids(writer.engine) == ids([SHOT, STABBED, SEIZED, FAIR, SAVED])
    assert exported("exportar/csv/", "Título") == {FAIR.title, SAVED.title}
    assert exported("casos/exportar/csv/", "Município") == {"Cianorte", "Guaíra"}
    printed = texts(ana.client.get(f"/colecoes/{pk}/imprimir/?full=1"), ".clip")
    assert len(printed) == 4 and "320 kg" in printed[0] and "Texto reservado." in " ".join(printed)

    ana.call("post", f"/{pk}/pages", ids=[SHOT.id])  # a report of a case that it holds
    paper = ana.read(f"{pk}/boletim/html/", comentarios="Atenção à fronteira.")
    assert [paper.count(words) for words in (SAVED.title, FAIR.title, "Atenção à fronteira.")] == [1, 1, 1]
    assert "2 ocorrências" in paper and "Guaíra" in paper

    editor.undo(merge.id)
    editor.dismiss(seized)
    assert held() == [stabbed] and "foi descartado" in ana.read(f"{pk}/casos/")
    editor.merge([shot, stabbed])
    ana.post(f"{pk}/casos/remover/", case=shot)
    assert ana.call("delete", f"/{pk}/cases/{seized}").status_code == 204
    assert not Collection.objects.get().cases.exists()
