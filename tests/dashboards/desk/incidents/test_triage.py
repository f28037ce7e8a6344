import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import lxml.html
from django.utils import timezone

from dashboards.desk.alerts.loop import AlertLoop
from dashboards.desk.alerts.models import Channel, Delivery
from dashboards.desk.incidents.models import Entry, Review, Visit
from dashboards.desk.incidents.triage import Case
from dashboards.desk.incidents.upkeep import drop_orphans
from ir.incidents import settling
from tests.support.desk import filled
from tests.support.incidents import BULLETIN, DIED, FAIR, SEIZED, SHOT, STABBED, write
from tests.support.receivers import webhook_server


def send(client, article, action, **fields):
    """As from a page that was loaded just now, unless `seen` says otherwise."""
    fields = {"seen": Case.load(article.id).standing.seen} | fields
    return client.post(f"/ocorrencias/{article.id}/{action}/", fields, follow=True)


def listed(client, query=""):
    document = lxml.html.fromstring(client.get(f"/ocorrencias/?period=all&{query}").text)
    rows = document.xpath("//ol[@data-triage]/li")
    return {row.get("id").removeprefix("row-"): row.find_class("badge")[0].text for row in rows}


def text(page, element):
    return " ".join(lxml.html.fromstring(page.text).get_element_by_id(element).text_content().split())


def turn(desk):
    loop = AlertLoop(desk.engine, threading.Event())
    loop.round(timezone.now())
    loop.close()


def test_a_confirmed_case_comes_back_and_its_followers_are_told_once(desk, writer):
    write(writer, SHOT, SEIZED, batch=2)
    ana, chief = desk.client(), desk.client(desk.admin)
    with webhook_server() as webhook:
        channel = Channel.objects.create(name="Plantão", url=webhook.url, service="json")
        for client in (ana, chief):
            send(client, SHOT, "seguir", channel=channel.pk)
        send(ana, SHOT, "revisar", step="confirmed")
        assert listed(ana, "review=pending") == {SEIZED.id: "Nova"}
        Visit.objects.update(looked_at=timezone.now())
        ana.post("/ocorrencias/vistas/", filled(ana.get("/ocorrencias/"), "/ocorrencias/vistas/"))
        assert "Nada de novo" in text(ana.get("/ocorrencias/"), "inbox")

        settling.rebuild(desk.engine, writer.lock, writer.regions())
        write(writer, replace(BULLETIN, date_publish=SHOT.date_publish))  # another report of the same facts
        turn(desk)
        assert (listed(ana, "review=confirmed"), Delivery.objects.count()) == ({SHOT.id: "Confirmada"}, 0)

        write(writer, DIED)
        for _ in range(2):
            turn(desk)
        (told,) = Delivery.objects.all()
        assert (told.status, "Mortos: de 0 para 1" in told.body) == ("sent", True)
        assert f"/ocorrencias/{SHOT.id}/" in told.body
        assert listed(ana, "review=back") == {SHOT.id: "Voltou"}
        assert (listed(ana, "review=confirmed"), len(listed(ana, "review=pending"))) == ({}, 2)
        inbox = text(ana.get("/ocorrencias/"), "inbox")
        assert ("1 nova ou alterada" in inbox, "1 confirmada mudou" in inbox) == (True, True)
        page = ana.get(f"/ocorrencias/{SHOT.id}/")
        assert "Mortos: de 0 para 1" in text(page, "noticias")
        assert "As notícias divergem Tentativa de homicídio" in text(page, "fato-kind")
        assert "Morre" in text(page, "fato-kind")
        assert "Pelo trecho citado em Tipo. morreu.example" in text(page, "fato-dead")

        send(ana, SHOT, "revisar", step="dismiss")
        turn(desk)
        assert "foi descartada" in Delivery.objects.first().body
    api = desk.visitor(headers={"Authorization": f"Bearer {desk.token()}"})
    assert (list(listed(ana)), api.get("/api/incidents").json()["total"]) == ([SEIZED.id], 1)
    assert SHOT.id in ana.get("/ocorrencias/descartadas/").text
    send(chief, SHOT, "revisar", step="restore")
    assert listed(ana, "follower=ana") == {SHOT.id: "Voltou"}

    ana.get("/ocorrencias/")
    Visit.objects.update(looked_at=timezone.now(), news_since=timezone.now() - timedelta(days=1))
    assert "2 novas" in text(ana.get("/ocorrencias/"), "inbox")
    Visit.objects.update(looked_at=timezone.now() - timedelta(hours=1))  # she left before they came
    assert "2 novas" in text(ana.get("/ocorrencias/"), "inbox")
    assert Visit.objects.get(user=desk.analyst).news_since > timezone.now() - timedelta(hours=2)


def test_nobody_overwrites_what_they_have_not_seen(desk, writer):
    write(writer, SHOT, STABBED, batch=2)
    ana, chief = desk.client(), desk.client(desk.admin)
    seen = Case.load(SHOT.id).standing.seen
    with ThreadPoolExecutor(2) as pool:
        steps = ((ana, "confirmed"), (chief, "reviewing"))
        answers = pool.map(lambda step: send(step[0], SHOT, "revisar", step=step[1], seen=seen), steps)
        assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert send(ana, SHOT, "revisar", step="dismiss", seen=seen).status_code == 409

    seen = Case.load(SHOT.id).standing.seen
    assert send(ana, SHOT, "corrigir", field="injured", was="1", value="2").status_code == 200
    assert send(chief, SHOT, "corrigir", field="road", was="", value="pr 323").status_code == 200
    late = send(chief, SHOT, "corrigir", field="injured", was="1", value="5")
    assert (late.status_code, "Feridos mudou para 2" in late.text, 'value="5"' in late.text) == (
        409,
        True,
        True,
    )
    assert (
        "Os fatos desta ocorrência mudaram" in send(chief, SHOT, "revisar", step="confirmed", seen=seen).text
    )
    assert send(chief, SHOT, "juntar", other=STABBED.id, seen=seen).status_code == 409
    assert send(chief, SHOT, "juntar", other=STABBED.id, other_key="1").status_code == 409
    for field, value in (("dead", "-1"), ("municipality", "Joinville"), ("date", "2999-01-01")):
        refused = send(ana, SHOT, "corrigir", field=field, value=value)
        assert (refused.status_code, f"“{value}” não serve" in refused.text) == (400, True)
    assert Case.load(SHOT.id).story.corrected_values == {"injured": 2, "road": "PR-323"}

    send(chief, SHOT, "notas", text="Liguei para a <i>delegacia</i>.")
    assert send(ana, SHOT, "notas", delete=Entry.objects.get(is_note=True).pk).status_code == 403
    assert "<i>delegacia</i>" in text(ana.get(f"/ocorrencias/{SHOT.id}/"), "notas")


def test_notes_and_reviews_follow_merges_and_go_with_the_last_article(desk, writer):
    write(writer, SHOT, STABBED, FAIR, batch=3)
    ana = desk.client()
    send(ana, STABBED, "notas", text="Foi no bar.")
    send(ana, STABBED, "revisar", step="assign", assignee="chefe")
    send(ana, STABBED, "revisar", step="confirmed")
    assert STABBED.title in ana.get(f"/ocorrencias/{SHOT.id}/").text  # offered, as of its town and day
    assert "Não há caso nem notícia" in send(ana, SHOT, "juntar", other="http://[").text

    merged = send(ana, SHOT, "juntar", other=f"{desk.url}/ocorrencias/{STABBED.id}/#notas")
    assert ("Foi no bar." in text(merged, "notas"), text(merged, "state")) == (True, "Voltou")
    assert ana.get(f"/ocorrencias/{STABBED.id}/")["Location"] == f"/ocorrencias/{SHOT.id}/"
    assert listed(ana, "assignee=chefe&review=back") == {SHOT.id: "Voltou"}
    undone = send(ana, SHOT, "desfazer", correction=Case.load(SHOT.id).story.corrections[0].id)
    assert ("Foi no bar." in undone.text, "ana desfez" in text(undone, "historico")) == (False, True)
    assert listed(ana, "review=confirmed") == listed(ana, "assignee=chefe") == {STABBED.id: "Confirmada"}
    assert text(undone, "state") == "Nova"
    assert STABBED.title not in send(ana, SHOT, "juntar", other=STABBED.id, apart="1").text

    assert "Caso sem ocorrência" in ana.get(f"/ocorrencias/{FAIR.id}/").text
    send(ana, FAIR, "corrigir", field="kind", value="furto")
    assert FAIR.id in listed(ana, "kind=furto")
    assert ana.get("/ocorrencias/nenhuma/").status_code == 404

    settling.write(desk.engine, "articles", [{"_op_type": "delete", "_id": a.id} for a in (SHOT, STABBED)])
    settling.write(desk.engine, "forgotten", [{"_id": STABBED.id, "_source": {"id": STABBED.id}}])
    drop_orphans(desk.engine, timezone.now())
    assert ([review.pk for review in Review.objects.all()], Entry.objects.count()) == ([SHOT.id], 0)
    drop_orphans(desk.engine, timezone.now() + timedelta(days=31))
    assert not Review.objects.exists()
