"""Marks, on the second time too: after Back, in another tab, and under other words."""

from urllib.parse import urlencode

import pytest

from dashboards.desk.models import SavedSearch
from tests.support.newsroom import BARGE, BOAT, BOAT_COPY, FAIRS, GREENHOUSE, href, report, select, texts
from tests.support.searching import store


@pytest.fixture
def client(newsroom):
    return newsroom.client()


@pytest.fixture
def opened(client):
    return client.post("/salvas/nova/?q=maconha", {"name": "Rio"}, follow=True)


def press(client, page, form="#feedback", **button):
    return client.post(select(page, form)[0].get("action"), button, follow=True)


def retype(client, page, text):
    fields = [
        (name, text if name == "q" else value) for name, value in select(page, "#query")[0].form_values()
    ]
    return client.get(f"/busca/?{urlencode(fields)}", follow=True)


def stored():
    criteria = SavedSearch.objects.get().criteria
    return criteria.relevant, criteria.irrelevant


def test_a_mark_on_an_old_page_keeps_those_made_since(client, opened):
    press(client, opened, relevant=BOAT.id)
    press(client, opened, relevant=BOAT.id)
    latest = press(client, opened, irrelevant=GREENHOUSE.id)
    assert stored() == ((BOAT.id,), (GREENHOUSE.id,))
    press(client, latest, relevant=BOAT.id)
    press(client, latest, relevant=BARGE.id)
    assert stored() == ((BARGE.id,), (GREENHOUSE.id,))


def test_an_old_address_shows_the_marks_as_they_are_now(client, opened):
    press(client, opened, relevant=BOAT.id)
    again = client.get(opened.redirect_chain[-1][0])
    assert texts(again, ".refinement summary") == ["1 relevante e 0 não relevantes"]
    assert "Salvar alterações" not in again.text


def test_saving_a_change_keeps_its_own_marks_and_the_other_tabs(client, opened):
    trial = press(client, retype(client, opened, "cigarros"), relevant=BARGE.id)
    press(client, opened, relevant=BOAT.id)
    assert stored() == ((BOAT.id,), ())
    press(client, trial, "form[action*=atualizar]")
    assert stored() == ((BOAT.id, BARGE.id), ())


def test_marks_made_under_other_words_come_back_to_the_saved_ones(client, opened):
    trial = press(client, retype(client, opened, "cigarros"), relevant=BARGE.id)
    press(client, retype(client, trial, "maconha"), relevant=BOAT.id)
    assert stored() == ((BARGE.id, BOAT.id), ())


def test_marks_wait_for_a_slip_to_be_corrected(client):
    slip = retype(client, client.get(f"/busca/?q=embarcação+NÃO+feira&relevant={BOAT.id}"), "(estufa")
    assert slip.status_code == 400
    assert select(retype(client, slip, "embarcacao"), ".refinement")
    assert not select(retype(client, slip, "estufa NÃO feira"), ".refinement")


def test_nothing_takes_the_place_of_an_irrelevant_result(desk):
    retold = report("Maconha no lago", "Outro texto.", 40, story_id=BOAT.id)
    store(desk.engine, [BOAT, BOAT_COPY, retold, GREENHOUSE])
    for marks, left in {
        f"irrelevant={BOAT.id}": [GREENHOUSE],
        f"irrelevant={BOAT.id}&copies=1": [GREENHOUSE, retold],
        f"irrelevant={BOAT_COPY.id}&copies=1": [GREENHOUSE, retold],
        f"irrelevant={retold.id}&relevant={BOAT.id}": [GREENHOUSE, BOAT],
    }.items():
        page = desk.client().get(f"/busca/?q=maconha&{marks}")
        assert set(texts(page, ".results .headline")) == {article.title for article in left}, marks


def test_a_mark_stays_on_its_page(client):
    second = client.get("/busca/" + href(client.get("/busca/?q=feira"), "a[rel=next]"))
    assert texts(press(client, second, irrelevant=FAIRS[-1].id), ".pager span") == ["Página 2 de 2"]
