from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ir.article import Article
from ir.bulk import PART_ARTICLES
from ir.writer import Arrival
from tests.support.articles import make_article

NOON = datetime(2026, 3, 10, 15, tzinfo=UTC)
ROBBERY = (
    "Dois homens armados assaltaram uma relojoaria na Rua {street}, em {town}, na manhã desta terça-feira. "
    "A dupla rendeu o proprietário, de {age} anos, quebrou as vitrines com uma marreta e fugiu em um Corolla "
    "prata levando alianças e relógios. O prejuízo passa de R$ 80 mil. A Polícia Militar fez buscas, mas "
    "ninguém foi preso. As câmeras da loja gravaram a ação, e as imagens foram entregues à Polícia Civil."
)
RETOLD = (
    "Uma relojoaria de Umuarama foi alvo de assaltantes nesta terça-feira (10). Segundo a PM, os ladrões "
    "usaram uma marreta para estourar as vitrines da loja, que fica na Rua Aricanduva, e recolheram relógios "
    "e alianças. O dono, de 58 anos, não se feriu. Um Corolla foi usado na fuga."
)


def robbery(hours=0, town="Umuarama", street="Aricanduva", age=58, **fields):
    when = NOON + timedelta(hours=hours)
    defaults = {
        "title": f"Dupla assalta relojoaria em {town}",
        "maintext": ROBBERY.format(town=town, street=street, age=age),
        "date_publish": when,
        "date_download": when + timedelta(minutes=5),
    }
    return make_article(**defaults | fields)


def retold(hours=1):
    return robbery(hours, title="Ladrões quebram vitrines e levam joias", maintext=RETOLD)


@pytest.fixture(params=["in one batch", "one at a time"])
def store(request, writer):
    def write(*articles):
        batches = [articles] if request.param == "in one batch" else [[article] for article in articles]
        for batch in batches:
            assert {o.result for o in writer.write([Arrival(article) for article in batch])} == {"created"}
        found = {hit["_id"]: Article.from_document(hit["_source"]) for hit in writer.engine.scan("articles")}
        return [found[article.id] for article in articles]

    return write


def test_reports_of_one_event_share_a_story_and_look_alikes_do_not(store):
    first, second, *others = store(
        robbery(),
        retold(),
        robbery(2, town="Cianorte"),
        robbery(3, town="Joinville"),
        robbery(4, town="Chapecó"),
        robbery(5, street="Ipê Roxo", age=31),
        robbery(24 * 10),
        make_article(date_publish=NOON),
        make_article(title="…", maintext="", date_publish=NOON),
    )
    assert first.story_id == second.story_id == first.id
    assert [article.story_id for article in others] == [article.id for article in others]
    assert {article.copy_of for article in (first, second, *others)} == {None}


def test_a_few_days_of_police_news_fall_into_their_events(store):
    lines = (Path(__file__).parent / "story-cases.txt").read_text(encoding="utf-8").splitlines()[1:]
    rows = [line.split(" | ") for line in lines]
    stored = store(*(robbery(int(hours), title=title, maintext=text) for _, hours, title, text in rows))
    firsts = {}
    for (event, *_), article in zip(rows, stored, strict=True):
        first = firsts.setdefault(event.rstrip("*"), article.id)
        assert (article.story_id, article.copy_of) == (first, first if "*" in event else None), article.title


def test_copies_name_the_earliest_published_whatever_their_order(store):
    text = robbery().maintext
    late, later, original, cut = store(
        robbery(2, title="Assalto assusta comerciantes", maintext=f"{text}\nCom informações da Gazeta."),
        robbery(3),
        robbery(0),
        robbery(4, maintext=text[: text.index("As câmeras")]),
    )
    assert [a.copy_of for a in (late, later, original, cut)] == [original.id, original.id, None, original.id]
    assert len({article.story_id for article in (late, later, original, cut)}) == 1


def test_a_copy_finds_its_original_among_reports_that_differ_only_in_the_town(store):
    towns = ("Cianorte", "Paranavaí", "Apucarana", "Arapongas", "Umuarama", "Guarapuava")
    *reports, copy = store(*(robbery(hours, town) for hours, town in enumerate(towns)), robbery(8))
    assert copy.copy_of == reports[towns.index("Umuarama")].id


def test_a_copy_whose_rarest_words_are_its_own_finds_its_original(store):
    names = "Wojcik Kowalczuk Hladczuk Schmoeller Zanatta Fukushima Buczek Dalmolin Grzybowski Tkaczuk"
    original, copy = store(robbery(), robbery(1, title=f"Por {names}"))
    assert copy.copy_of == original.id


def test_an_original_late_in_a_large_batch_takes_over_its_stored_copies(writer):
    copies, original = [robbery(2), robbery(3)], robbery(0)
    writer.write(list(map(Arrival, copies)))
    earlier = [make_article(date_publish=NOON - timedelta(hours=1)) for _ in range(PART_ARTICLES + 5)]
    writer.write(list(map(Arrival, [original, *earlier])))
    copy_of = {hit["_id"]: hit["_source"]["copy_of"] for hit in writer.engine.scan("articles")}
    assert [copy_of[a.id] for a in (original, *copies)] == [None, original.id, original.id]


def test_a_copy_that_is_corrected_as_its_original_arrives_names_it(writer):
    copy, original = robbery(2), robbery(0)
    writer.write([Arrival(copy)])
    writer.write([Arrival(replace(copy, authors=("Redação",))), Arrival(original)])
    found = {hit["_id"]: hit["_source"] for hit in writer.engine.scan("articles")}
    assert (found[copy.id]["copy_of"], found[copy.id]["authors"]) == (original.id, ["Redação"])


def test_where_dates_cannot_tell_the_first_seen_is_the_original(store):
    first, day_only, undated = store(
        robbery(0),
        robbery(1, date_publish=NOON.replace(hour=3), date_precision="day"),
        robbery(2, date_publish=None),
    )
    assert (first.copy_of, day_only.copy_of, undated.copy_of) == (None, first.id, first.id)


def test_a_text_copied_by_many_portals_stays_one_story(writer):
    articles = [robbery(hours / 10) for hours in range(60)] + [retold(7)]
    for start in range(0, len(articles), 20):
        writer.write([Arrival(article) for article in articles[start : start + 20]])
    stored = [hit["_source"] for hit in writer.engine.scan("articles")]
    assert {document["story_id"] for document in stored} == {articles[0].id}
    assert sum(document["copy_of"] == articles[0].id for document in stored) == 59
