"""Portals whose addresses and anchors say little, or mislead."""

import itertools

import pytest

from tests.support.crawling import titles


def test_an_undated_sitemap_is_read_from_its_end_when_a_section_had_the_newest(crawler, portal):
    recent = portal.fill(8, old=60)
    portal.front_size, portal.routes["/cidade/"] = 1, portal.listing(portal.stories[:3])
    portal.routes["/sitemap.xml"] = portal.sitemap(portal.stories[::-1], dated=False)
    assert titles(crawler.sweep(portal)) == titles(recent)


def test_a_bare_link_in_a_listing_is_an_article_when_the_sitemap_has_it(crawler, portal):
    recent = portal.fill(3, old=60)
    for story, letters in zip(portal.stories, itertools.product("abcd", repeat=3), strict=False):
        story.path = "/" + "".join(letters)
    portal.routes["/"], old = portal.listing(portal.stories[:1]), portal.stories[3:]
    portal.teaser = lambda story: f'<a href="{story.path}"><img src="/foto.jpg"></a>'
    portal.routes["/sitemap.xml"] = portal.sitemap(old[:5] + old[9:50] + recent + old[50:] + old[5:9], False)
    assert titles(crawler.sweep(portal)) == titles(recent)


@pytest.mark.parametrize("anchor", ["Próxima", "{}"])
def test_pages_numbered_like_the_articles_are_turned_to_the_end_of_the_week(crawler, portal, anchor):
    recent, portal.front_size = portal.fill(18, old=3, section="materia"), 4
    for number in range(1, 8):
        onward = f'<a href="/materia/{number + 1}">{anchor.format(number + 1)}</a>'
        path = f"/materia/{number}" if number > 1 else "/materia/"
        portal.routes[path] = portal.listing(portal.stories[3 * number - 3 : 3 * number], onward)
    assert titles(crawler.sweep(portal, max_depth=3)) == titles(recent)


def test_what_was_queued_with_a_noisy_parameter_is_not_fetched_once_it_is_learned(crawler, portal):
    recent = portal.fill(10)
    links = [f'<a href="{s.path}?de={place}">{s.title}</a>' for s in recent for place in "abcd"]
    portal.routes["/"] = portal.page("Capa", "".join(links))
    assert titles(crawler.sweep(portal)) == titles(recent)
    assert sum("/materia/" in path for path in portal.paths()) <= len(recent) + 4


def test_links_queued_before_their_shape_was_learned_are_not_lost(crawler, portal):
    recent = portal.fill(4, section="zona")
    portal.fill(0, old=8, section="acervo")
    for number, story in enumerate(portal.stories, 100):
        story.path = f"/ler/{number}"
    portal.front_size, portal.teaser = 0, lambda story: f'<a href="{story.path}"><img src="/foto.jpg"></a>'
    assert titles(crawler.sweep(portal)) == titles(recent)


def test_a_front_page_link_is_not_sampled_away_among_an_articles_old_links(crawler, portal):
    recent, portal.front_size = portal.fill(3, old=12), 3
    for number, story in enumerate(portal.stories, 100):
        story.path = f"/ler/{number}"
    portal.teaser = lambda story: f'<a href="{story.path}"><img src="/foto.jpg"></a>'
    _, second, third, *old = portal.stories
    second.extra = "".join(map(portal.teaser, [*old[:3], third, *old[3:]]))
    portal.routes["/cidade/"] = portal.listing([])
    assert titles(crawler.sweep(portal)) == titles(recent)
