import pytest
from django.urls import reverse

from dashboards.desk.models import SavedSearch
from dashboards.desk.views.help import EXAMPLES
from tests.support.newsroom import BARGE, BOAT, BOAT_COPY, GREENHOUSE, NOW, href, report, select, texts
from tests.support.searching import store


def titles(response):
    return texts(response, ".results .headline")


def test_copies_are_folded_into_their_story_and_can_be_unfolded(newsroom):
    client = newsroom.client()
    page = client.get("/busca/?q=maconha")
    assert texts(page, "#total") == ["3 notícias em 2 casos"]
    assert set(titles(page)) == {BOAT.title, GREENHOUSE.title}
    assert set(texts(page, ".results mark")) == {"maconha"}
    assert set(titles(client.get(href(page, "a", "deste caso")))) == {BOAT.title, BOAT_COPY.title}
    assert len(titles(client.get(href(page, "a", "Mostrar repetidas")))) == 3


def test_a_facet_narrows_and_still_offers_its_other_values(newsroom):
    client = newsroom.client()
    page = client.get(href(client.get("/busca/"), ".facets a", "Londrina"))
    assert titles(page) == [GREENHOUSE.title]
    page = client.get(href(page, ".facets a", "Foz do Iguaçu"))
    assert titles(page) == [BARGE.title, GREENHOUSE.title]
    assert titles(client.get(href(page, ".chip", "Londrina"))) == [BARGE.title]


def test_each_column_of_the_histogram_leads_to_as_many_articles_as_it_shows(newsroom):
    client = newsroom.client()
    columns = select(client.get("/busca/?q=feira&period=7d"), ".columns a")
    shown = [column.get("aria-label").rpartition(": ")[2] for column in columns]
    assert [texts(client.get(column.get("href")), "#total")[0] for column in columns] == shown
    assert sum(int(label.split()[0]) for label in shown) == 25


def test_pages_hold_every_result_once(newsroom):
    client = newsroom.client()
    first = client.get("/busca/?q=feira&sort=oldest")
    second = client.get("/busca/" + href(first, "a[rel=next]"))
    assert titles(first) + titles(second) == [f"Feira chega à edição {n}" for n in reversed(range(25))]
    assert not select(second, "a[rel=next]")


def test_an_empty_result_offers_ways_to_widen_it(newsroom):
    client = newsroom.client()
    page = client.get("/busca/?q=estufa&period=24h")
    assert titles(client.get(href(page, ".empty a", "todo o período"))) == [GREENHOUSE.title]


@pytest.mark.parametrize("path", ["/", "/busca/", "/busca/clipping/", "/busca/exportar/csv/"])
@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("q=roubo+(carga", "Falta fechar este parêntese"),
        ("since=31/02/2026", "não é uma data válida"),
        ("until=9999-12-31", "não é uma data válida"),
        ("since=2026-02-01&until=2026-01-01", "A data inicial vem depois da final"),
        ("period=sempre", "Este período não existe"),
    ],
)
def test_a_mistake_is_explained_in_portuguese(newsroom, path, query, message):
    response = newsroom.client().get(f"{path}?{query}")
    assert (response.status_code, message in response.text) == (400, True)


@pytest.mark.parametrize(
    "query",
    ["page=0", "page=-1", "page=²", "page=400", "saved=" + "9" * 30, "q=a%00b", "relevant=none", "sort=x"],
)
def test_odd_parameters_do_no_harm(newsroom, query):
    assert newsroom.client().get(f"/busca/?{query}").status_code == 200


def test_every_example_in_the_help_is_a_valid_query(newsroom):
    client = newsroom.client()
    assert {client.get("/busca/", {"q": query}).status_code for query, _ in EXAMPLES} == {200}


def test_an_irrelevant_article_leaves_the_list_until_it_is_unmarked(newsroom):
    client = newsroom.client()
    marked = client.post("/busca/marcar/?q=maconha", {"irrelevant": GREENHOUSE.id}).url
    assert GREENHOUSE.title not in titles(client.get(marked))
    form = select(client.get(marked), "#feedback")[0].get("action")
    assert GREENHOUSE.title in titles(client.post(form, {"irrelevant": GREENHOUSE.id}, follow=True))


def test_judgments_stay_with_a_saved_search(newsroom):
    client = newsroom.client()
    page = client.post(f"/salvas/nova/?q=maconha&relevant={BOAT.id}", {"name": "Rio"}, follow=True)
    client.post(select(page, "#feedback")[0].get("action"), {"irrelevant": GREENHOUSE.id})
    reopened = client.get(href(client.get("/salvas/"), "a.headline"))
    assert titles(reopened) == [BOAT.title, BARGE.title]
    request = SavedSearch.objects.get().request(NOW)
    assert (request.excluded_ids, bool(request.expansion)) == ((GREENHOUSE.id,), True)


def test_a_saved_search_changes_only_when_the_change_is_saved(newsroom):
    client = newsroom.client()
    client.post("/salvas/nova/?q=maconha", {"name": "Drogas"})
    saved = SavedSearch.objects.get()
    page = client.post(f"/busca/marcar/?q=cigarros&saved={saved.pk}", {"relevant": BARGE.id}, follow=True)
    assert (SavedSearch.objects.get().criteria.text, saved.judgments.count()) == ("maconha", 0)
    client.post(select(page, "form[action*=atualizar]")[0].get("action"))
    client.post(f"/salvas/{saved.pk}/renomear/", {"name": "Cigarros"})
    saved.refresh_from_db()
    assert (saved.name, saved.criteria.text, saved.criteria.relevant) == ("Cigarros", "cigarros", (BARGE.id,))
    client.post(f"/salvas/{saved.pk}/excluir/")
    assert not SavedSearch.objects.exists()


def test_a_saved_search_is_private_but_its_address_can_be_shared(newsroom):
    url = newsroom.client().post("/salvas/nova/?q=estufa", {"name": "Reservada"}).url
    other, saved = newsroom.client(newsroom.admin), SavedSearch.objects.get()
    assert titles(other.get(url)) == [GREENHOUSE.title]
    assert "Reservada" not in other.get(url).text + other.get("/salvas/").text
    other.post(url.replace("/busca/", "/busca/marcar/"), {"relevant": BOAT.id})
    assert not saved.judgments.exists()
    for action in ("atualizar", "renomear", "excluir"):
        assert other.post(f"/salvas/{saved.pk}/{action}/", {"name": "x"}).status_code == 404


@pytest.mark.parametrize("page", ["search", "panorama"])
def test_a_filter_that_names_nothing_links_to_the_nearest_name(newsroom, page):
    path = reverse(page)
    text = newsroom.client().get(path, {"period": "30d", "q": 'municipio:Curitba tema:"<b>xyz"'}).text
    assert "Não existe o município “Curitba”" in text
    assert f'href="{path}?period=30d&amp;q=municipio%3ACuritiba+tema' in text
    assert "Não existe o tema “&lt;b&gt;xyz”" in text and ">Roubo e furto</a>" in text


def test_a_query_with_a_mistake_cannot_be_saved(newsroom):
    assert newsroom.client().post("/salvas/nova/?q=desde:nunca", {"name": "x"}).status_code == 400
    assert not SavedSearch.objects.exists()


def test_an_unknown_region_or_kind_links_to_the_likely_one(newsroom):
    client = newsroom.client()
    page = client.get("/busca/?q=maconha+regiao:fronteria")
    assert titles(client.get(href(page, ".notice a", "Faixa de fronteira"))) == [BOAT.title]
    assert "Você quis dizer Homicídio" in texts(client.get("/busca/?q=tipo:homicdio"), ".notice")[0]


def test_an_article_that_arrives_between_pages_shifts_none(desk):
    store(desk.engine, [report(f"Feira {n}", "Texto.", 1 + n) for n in range(25)])
    client = desk.client()
    first = client.get("/busca/?period=7d")
    store(desk.engine, [report("Feira nova", "Texto.", 0)])
    second = client.get("/busca/" + href(first, "a[rel=next]"))
    assert titles(first) + titles(second) == [f"Feira {n}" for n in range(25)]


@pytest.mark.parametrize("path", ["/", "/busca/"])
def test_reversed_dates_cost_no_other_filter(newsroom, path):
    page = newsroom.client().get(f"{path}?q=lago&topic=drogas&security=1&since=2026-02-01&until=2026-01-01")
    (form,) = select(page, "form.menu-panel")
    assert dict(form.form_values()) == {
        "q": "lago",
        "topic": "drogas",
        "security": "1",
        "since": "2026-02-01",
        "until": "2026-01-01",
    }


def test_a_clipping_is_headed_by_what_was_asked_for(desk):
    tags = {"topics": ("acao_policial", "drogas")}
    towns = [("Curitiba", "Toledo"), ("Londrina", "Guaíra", "Toledo")]
    store(desk.engine, [report("Nota", "Texto.", 1, municipalities=names, **tags) for names in towns])
    for query, headings in {
        "group=municipality&municipality=Toledo&municipality=Guaíra": {"Toledo (1)", "Guaíra (1)"},
        "group=municipality&q=cidade:toledo": {"Toledo (2)"},
        "group=municipality&q=regiao:oeste": {"Toledo (1)", "Guaíra (1)"},
        "group=municipality": {"Curitiba (1)", "Londrina (1)"},
        "group=topic&topic=drogas": {"Drogas (2)"},
    }.items():
        assert set(texts(desk.client().get(f"/busca/clipping/?{query}"), ".clipping h2")) == headings, query
