"""One article under many addresses, and what counts as a change to it."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from crawler.portal import Portal
from tests.support.crawling import titles
from tests.support.portals import Answer, redirect

ADDED = (
    "Mais tarde, a concessionária informou que a pista foi liberada nos dois sentidos e que ninguém se feriu."
)


def test_tracking_session_print_and_amp_addresses_are_one_article(crawler, portal):
    story = portal.publish()
    variants = ("?utm_source=a", "?fbclid=b", "/", "?PHPSESSID=1f", "#fim", "/amp", "?formato=papel")
    portal.menu = "".join(f'<a href="{story.path}{variant}">{story.title}</a>' for variant in variants)
    portal.routes[f"{story.path}/amp"] = portal.story_page(story)
    assert titles(crawler.sweep(portal)) == [story.title]
    assert len(crawler.parcels) == 1


@pytest.mark.parametrize("old_address", ["redirects", "is gone", "shows the new page"])
def test_a_new_slug_after_a_headline_edit_is_the_same_article(crawler, portal, old_address):
    story = portal.publish(path="/carro-cai-de-ponte-no-centro")
    (first,) = crawler.sweep(portal)
    story.title, story.path = "Motorista é resgatado após queda no rio", "/motorista-e-resgatado-apos-queda"
    answers = {"redirects": redirect(story.path), "is gone": Answer(status=404)}
    portal.routes["/carro-cai-de-ponte-no-centro"] = answers.get(old_address, portal.story_page(story))
    (second,) = crawler.sweep(portal)
    assert (second.id, second.title, second.url) == (first.id, story.title, portal.origin + story.path)
    assert [parcel.action for parcel in crawler.parcels] == ["changed"]


def test_articles_that_share_a_text_or_a_headline_stay_apart(crawler, portal):
    first = portal.publish(2)
    stories = [first, portal.publish(2, paragraphs=first.paragraphs), portal.publish(2, title=first.title)]
    assert titles(crawler.sweep(portal)) == titles(stories)


def test_a_canonical_link_is_trusted_only_when_it_names_that_article_on_the_portal(crawler, portal):
    *wrong, right = portal.fill(6)
    one_for_all = "/uma-outra-materia-qualquer-do-portal"
    targets = (
        "/",
        "/cidade/",
        "https://agencia.example/x",
        one_for_all,
        one_for_all,
        f"/n/{right.number}/titulo",
    )
    for story, target in zip([*wrong, right], targets, strict=True):
        story.head = f'<link rel="canonical" href="{target}">'
    expected = {portal.origin + path for path in (*(story.path for story in wrong), targets[-1])}
    assert {article.url for article in crawler.sweep(portal)} == expected


def test_only_a_change_in_the_article_itself_is_sent_as_a_change(crawler, portal):
    edited, restyled = portal.fill(2)
    crawler.sweep(portal)
    edited.paragraphs.append(ADDED)
    restyled.paragraphs[0] = f"<span>{restyled.paragraphs[0]}</span>"
    restyled.extra = '<aside><a href="/">Outra chamada na barra lateral do portal</a></aside>'
    assert titles(crawler.revisit(portal)) == [edited.title]
    assert [parcel.action for parcel in crawler.parcels] == ["changed"]


def test_a_better_reading_of_the_same_page_is_a_correction(crawler, portal):
    story = portal.publish()
    story.paragraphs[1] = (
        f'</p><div class="miolo"><p>{story.paragraphs[1]}</p><p>{story.paragraphs.pop()}</p></div><p>'
    )
    (first,) = crawler.sweep(portal)
    (second,) = crawler.sweep(Portal(name="p0", url=portal.url, selectors={"maintext": ".miolo"}))
    assert len(second.maintext) < len(first.maintext)
    assert [parcel.action for parcel in crawler.parcels] == ["reread"]


def test_the_first_articles_are_corrected_once_the_template_is_known(crawler, portal):
    refrain = (
        "O nosso jornal circula desde a fundação da cidade, sempre ao lado de quem vive e trabalha aqui."
    )
    for story in portal.fill(6):
        story.paragraphs.append(refrain)
    articles = crawler.sweep(portal)
    assert len(articles) == 6
    assert not any(refrain in article.maintext for article in articles)
    assert {parcel.action for parcel in crawler.parcels} == {"reread"}


def test_a_later_stamp_in_the_sitemap_is_cause_to_read_again(crawler, portal):
    story, other = portal.fill(2)
    portal.routes["/sitemap.xml"] = lambda _: portal.sitemap(portal.stories)
    crawler.sweep(portal)
    story.paragraphs.append(ADDED)
    story.updated = datetime.now(UTC)
    assert ADDED in crawler.sweep(portal)[0].maintext
    assert portal.paths().count(other.path) == 1


def test_an_article_taken_down_is_marked_and_unmarked_when_it_returns(crawler, portal):
    gone, to_front, failing = portal.fill(3)
    first = {article.title: article for article in crawler.sweep(portal)}
    portal.routes |= {
        gone.path: Answer(status=410),
        to_front.path: redirect("/"),
        failing.path: Answer(status=403),
    }
    crawler.revisit(portal)
    removed = {(parcel.action, parcel.url) for parcel in crawler.parcels}
    assert removed == {("removed", portal.origin + story.path) for story in (gone, to_front)}
    del portal.routes[gone.path]
    (back,) = crawler.revisit(portal)
    assert replace(back, date_modify=None) == replace(first[gone.title], date_modify=None)


@pytest.mark.parametrize("old_address", [Answer(status=404), redirect("/")], ids=["is gone", "redirects"])
@pytest.mark.parametrize("dies", ["at once", "later"])
def test_an_article_follows_to_the_address_that_the_feed_showed_first(crawler, portal, old_address, dies):
    portal.has_feed = True
    portal.publish()
    story = portal.publish(path="/cidade/carro-cai-de-ponte-no-centro")
    first = next(article for article in crawler.sweep(portal) if article.title == story.title)
    old_path, story.path = story.path, "/policia/carro-cai-de-ponte-no-centro-da-cidade"
    if dies == "later":
        portal.routes[old_path] = portal.story_page(story)
        assert crawler.sweep(portal) == []
    portal.routes[old_path] = old_address
    (moved,) = crawler.revisit(portal) if dies == "later" else crawler.sweep(portal)
    assert (moved.id, moved.url) == (first.id, portal.origin + story.path)
    assert [parcel.action for parcel in crawler.parcels] == ["reread"]


def split(portal, suffix):
    """A story of five paragraphs, over three pages."""
    story = portal.publish()
    paths = [story.path, *(story.path + suffix.format(number) for number in (2, 3))]
    pager = "".join(f'<a href="{path}">{number}</a> ' for number, path in enumerate(paths, 1))
    for number, path in enumerate(paths):
        part = replace(story, paragraphs=story.paragraphs[2 * number : 2 * number + 2], extra=pager)
        portal.routes[path] = portal.story_page(part)
    return story, paths


@pytest.mark.parametrize("suffix", ["/{}/", "?page={}", "?parte={}", "/pagina-{}"])
def test_a_story_in_several_pages_is_stored_whole_and_once(crawler, portal, suffix):
    story, _ = split(portal, suffix)
    assert [article.maintext.split("\n") for article in crawler.sweep(portal)] == [story.paragraphs]
    assert crawler.revisit(portal) == []


def test_a_stored_story_is_not_cut_when_its_next_page_fails(crawler, portal, monkeypatch):
    monkeypatch.setattr("crawler.fetch.fetcher._RETRY_PAUSES", ())
    (_, failing), (_, gone) = split(portal, "/{}"), split(portal, "/{}")
    crawler.sweep(portal)
    portal.routes |= {failing[1]: Answer(status=500), gone[1]: Answer(status=404)}
    assert crawler.revisit(portal) == []


@pytest.mark.parametrize("status", [404, 500])
def test_a_story_that_lacks_a_later_page_shows_in_health_until_a_sweep_completes_it(
    crawler, portal, monkeypatch, status
):
    monkeypatch.setattr("crawler.fetch.fetcher._RETRY_PAUSES", ())
    (one, gone), (other, apology) = split(portal, "/{}"), split(portal, "/{}")
    whole = dict(portal.routes)
    portal.routes[gone[1]] = Answer(status=status)
    portal.routes[apology[2]] = portal.page("Erro", "<h1>Página não encontrada</h1>")
    assert sorted(article.maintext.count("\n") + 1 for article in crawler.sweep(portal)) == [2, 4]
    assert [(h.cause, h.missed, h.missed_reason) for h in crawler.health()] == [
        ("incomplete", 2, "incomplete")
    ]
    portal.routes = whole
    stored = {article.title: article.maintext.split("\n") for article in crawler.sweep(portal)}
    assert stored == {story.title: story.paragraphs for story in (one, other)}
    assert {parcel.action for parcel in crawler.parcels} == {"reread"}  # no new version
    assert [(health.cause, health.coverage) for health in crawler.health()] == [(None, 1)]


def test_a_next_page_with_another_story_is_not_added(crawler, portal):
    story, paths = split(portal, "/{}")
    portal.routes[paths[1]] = portal.story_page(portal.publish(2))
    stored = {article.title: article.maintext.split("\n") for article in crawler.sweep(portal)}
    assert stored[story.title] == story.paragraphs[:2]


@pytest.mark.parametrize("address", ["/index.php?page={}", "/ler?pagina={}", "/ler?m={}"])
def test_a_story_may_be_numbered_as_a_listings_page_is(crawler, portal, address):
    stories = [portal.publish(path=address.format(4100 + number)) for number in range(3)]
    assert titles(crawler.sweep(portal)) == titles(stories)
