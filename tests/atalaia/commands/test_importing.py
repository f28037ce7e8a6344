import gzip
import json
import re

from atalaia.archive.importer import BATCH_ARTICLES
from tests.support.installation import wipe
from tests.support.news_please import news_please_document
from tests.support.waiting import wait_until

ARREST = {
    "url": "https://gazeta.example/prisao",
    "title": "Polícia prende suspeito de tráfico de drogas em Maringá",
    "maintext": "A Polícia Militar apreendeu maconha e cocaína em Maringá, no Paraná.",
    "date_publish": "2015-03-02T14:30:00-03:00",
}
FAIR = {
    "url": "https://outro.example/feira",
    "title": "Feira de artesanato",
    "maintext": "A entrada é gratuita.",
}


def test_good_lines_load_enriched_and_an_export_loads_back(atalaia):
    atalaia.list_portals({"name": "Gazeta", "url": "https://gazeta.example/"})
    lines = [json.dumps(ARREST), "{broken", json.dumps({"url": "https://a.example/1"}), json.dumps(FAIR)]
    (atalaia.folder / "in.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))

    done = atalaia.run("import", "in.jsonl.gz")

    assert (done.returncode, done.stdout) == (1, "Imported 2 new articles; not loaded: 2.\n")
    assert re.findall(r"line (\d): (not JSON|it has no 'maintext')", done.stderr) == [
        ("2", "not JSON"),
        ("3", "it has no 'maintext'"),
    ]
    arrest, fair = atalaia.articles()
    assert (arrest.portal, arrest.security, arrest.municipalities) == ("Gazeta", True, ("Maringá",))
    assert arrest.backfill and fair.backfill

    assert atalaia.run("export", "droga", "-o", "out.csv").returncode == 0
    assert re.findall(r";(https://\S+?);", (atalaia.folder / "out.csv").read_text()) == [arrest.url]
    exported = atalaia.run("export").stdout
    wipe(atalaia.engine)
    assert atalaia.run("import", "-", input=exported).returncode == 0
    unstamped = {"date_indexed": None}
    assert [a.to_document() | unstamped for a in reversed(atalaia.articles())] == [
        json.loads(line) | unstamped for line in exported.splitlines()
    ]


def test_a_killed_import_of_a_news_please_folder_carries_on(atalaia):
    total = 4 * BATCH_ARTICLES
    for number in range(total):
        path = atalaia.folder / f"archive/2026/12/{number // 100:02}/gazeta.example/{number}.html.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(news_please_document(number, maintext=f"Texto {number}.")))
    process = atalaia.start("import", "archive")
    wait_until(lambda: list(atalaia.data.glob("imports/[!.]*.json")), 120)
    process.kill()
    process.wait()

    done = atalaia.run("import", "archive")

    assert done.returncode == 0 and "Carrying on" in done.stderr
    assert sum(map(int, re.findall(r"\d+", done.stdout))) <= total - BATCH_ARTICLES
    assert len(atalaia.articles()) == total
    assert not list(atalaia.data.glob("imports/[!.]*.json"))
