"""Reports of a few invented events, each told in its own words."""

from datetime import datetime, timedelta

from ir.article import Article
from ir.facts import CLOCK
from ir.writer import Arrival

SATURDAY = datetime(2026, 3, 7, tzinfo=CLOCK)


def report(slug, hours, title, text, **fields):
    when = SATURDAY + timedelta(hours=hours)
    dates = {"date_publish": when, "date_precision": "minute", "date_download": when + timedelta(minutes=2)}
    return Article(url=f"https://{slug}.example/noticia", title=title, maintext=text, **dates | fields)


SHOT = report(
    "baleado",
    9,
    "Padeiro é baleado no Jardim Primavera",
    "Um padeiro de 41 anos foi baleado na manhã deste sábado (7) no Jardim Primavera, em Cianorte, por volta "
    "das 6h. O atirador fugiu em um Celta vermelho. A vítima foi levada em estado grave a Maringá.",
)
BULLETIN = report(
    "boletim",
    30,
    "Tentativa de homicídio em Cianorte",
    "Às 06h10 do dia 07/03 a equipe deslocou até o Jardim Primavera, em Cianorte, onde um masculino "
    "de 41 anos fora alvejado por disparos de arma de fogo. O autor evadiu-se em um GM/Celta.",
)
DIED = report(
    "morreu",
    24 * 12,
    "Morre no hospital padeiro baleado em Cianorte",
    "Morreu no Hospital Universitário de Maringá o padeiro Olavo Trzeciak, de 41 anos. Ele estava internado "
    "desde o dia 7, quando foi baleado no Jardim Primavera, em Cianorte. O caso agora é homicídio.",
)
STABBED = report(
    "facadas",
    23.5,
    "Jovem é morto a facadas em Cianorte",
    "Um jovem de 19 anos foi morto a facadas na noite deste sábado (7), por volta das 22h, em um bar da Vila "
    "Operária, em Cianorte. O autor foi preso em flagrante.",
)
SEIZED = report(
    "maconha",
    40,
    "PRF apreende 320 quilos de maconha em Guaíra",
    "A PRF apreendeu 320 quilos de maconha neste domingo (8) na BR-163, em Guaíra. O motorista foi preso.",
)
FAIR = report("feira", 12, "Feira do mel abre em Cianorte", "A feira reúne apicultores na praça central.")


def write(writer, *articles, batch=1):
    for start in range(0, len(articles), batch):
        outcomes = writer.write([Arrival(article) for article in articles[start : start + batch]])
        assert not {outcome.result for outcome in outcomes} & {"rejected", "deferred"}, outcomes


def incidents(engine):
    """Without the record of their changes, which neither an undo nor a rebuilding sets back."""
    found = {hit["_id"]: hit["_source"] for hit in engine.scan("incidents")}
    return {key: incident | {"version": None, "date_changed": None} for key, incident in found.items()}


def groups(engine):
    """By incident id, the ids of its reports. It also checks that the articles say the same."""
    stored = {hit["_source"]["url"]: hit["_source"] for hit in engine.scan("articles")}
    found = incidents(engine)
    for key, incident in found.items():
        for url in incident["reports"]:
            assert stored[url]["story_id"] == key
            assert stored[url]["former_story_ids"] == incident["former_ids"]
            assert (
                stored[url]["incident"].items() >= {n: incident[n] for n in ("kind", "dead", "date")}.items()
            )
    told = {url for incident in found.values() for url in incident["reports"]}
    assert {url for url, article in stored.items() if article["incident"]} == told
    return {key: {stored[url]["id"] for url in incident["reports"]} for key, incident in found.items()}


def ids(*articles):
    return {article.id for article in articles}
