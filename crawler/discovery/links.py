"""Turns a page's links into leads."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from crawler import clues
from crawler.extract.records import Link
from crawler.scope import Scope
from crawler.session import PortalSession
from crawler.site import key_of
from crawler.state.records import Lead, Origin

_MAX_ANCHOR_CHARS = 200
# The date in an address may be that of a draft, or of another time zone.
_DATE_SLACK = timedelta(days=2)
# A cursor or an offset looks a little like a story's number. With a slug or a date too, it is one.
_SURE_STORY = 0.9


class _Look(NamedTuple):
    url: str
    key: str
    link: Link
    odds: float
    shape: str
    latest_date: date | None


def leads_from(session: PortalSession, links: Iterable[Link], page: Lead, origin: Origin) -> list[Lead]:
    """In the page's order. Of a listing's numbered pages, only the next one is taken."""
    leads: list[Lead] = []
    paging: list[Lead] = []
    stated: list[Lead] = []
    oldest = _oldest_date(session)
    for key, look in _distinct(session, links).items():
        if key == page.key or session.is_front(key) or (look.latest_date or oldest) < oldest:
            continue
        is_likely = session.habits.is_likely_article(look.shape, look.odds, look.link.text)
        lead = Lead(
            url=look.url,
            key=key,
            origin=origin,
            parent=page.key,
            is_likely=is_likely,
            anchor=look.link.text[:_MAX_ANCHOR_CHARS],
            depth=page.depth + 1,
        )
        # On a story, rel="next" is the next story, whose headline is the anchor.
        is_stated = look.link.is_next and not clues.is_headline(lead.anchor) and look.odds < _SURE_STORY
        if origin != "article" and (is_stated or _turns_page(lead, page)):
            onward = replace(lead, is_likely=False, depth=page.depth, page=page.page + 1)
            (stated if is_stated else paging).append(onward)
        elif is_likely or not look.link.nofollow:
            leads.append(lead)
    return leads + stated + _next_pages(paging, page)


def refused_by_name(session: PortalSession, links: Iterable[Link], page: Lead) -> list[Lead]:
    """Headlines that lead to what looks like the site's machinery: a fault of ours, if they are stories."""
    urls = (session.scope.locate(link.url, session.home) for link in links if clues.is_headline(link.text))
    return [
        Lead(url=url, key=key_of(url), origin="front", parent=page.key)
        for url in urls
        if url and is_refused_story(session, url)
    ]


def is_refused_story(session: PortalSession, url: str) -> bool:
    is_story = clues.is_no_page(url) and not clues.is_file(url) and clues.looks_like_article(url)
    return is_story and "?" not in url and session.scope.includes(url) and not is_dated_old(session, url)


def is_dated_old(session: PortalSession, url: str) -> bool:
    latest = clues.latest_date(url)
    return latest is not None and latest < _oldest_date(session)


def _oldest_date(session: PortalSession) -> date:
    return (session.cutoff - _DATE_SLACK).date()


def _distinct(session: PortalSession, links: Iterable[Link]) -> dict[str, _Look]:
    """A teaser links its picture, its headline and "read more" to one address; the headline says most."""
    found: dict[str, _Look] = {}
    for link in links:
        look = _examine(
            session.scope, session.home, link._replace(url=session.habits.without_noise(link.url))
        )
        if look and (other := found.setdefault(look.key, look)) is not look:
            best = look if len(link.text) > len(other.link.text) else other
            is_next = link.is_next or other.link.is_next
            found[look.key] = best._replace(link=best.link._replace(is_next=is_next))
    return found


# Menus and sidebars repeat on every page, and examining them again was most of a sweep's work.
@lru_cache(maxsize=16_384)
def _examine(scope: Scope, home: str, link: Link) -> _Look | None:
    url = scope.locate(link.url, home)
    if url is None or clues.is_no_page(url):
        return None
    if not clues.is_headline(link.text) and (clues.is_unwanted(url) or clues.is_copy(url, link.text)):
        return None
    odds = clues.article_odds(url, link.text) if scope.includes(url) else 0
    return _Look(url, key_of(url), link, odds, clues.shape(url), clues.latest_date(url))


def _turns_page(lead: Lead, page: Lead) -> bool:
    has_number = clues.page_number(lead.url) is not None
    if lead.is_likely:
        # Page /noticias/2 has the shape of article /noticias/48213, so the anchor must agree as well.
        if _is_numbered(lead):
            return has_number or re.findall(r"\d+", lead.key)[-1:] == [lead.anchor.strip()]
        return clues.leads_onward(lead.anchor) and (has_number or _continues(lead, page))
    if has_number:
        return True
    if clues.is_archive(lead.url):
        return False
    # Without a number or a cursor, "more news" leads to a section.
    is_onward = clues.leads_onward(lead.anchor) and re.search(r"[\d?]", lead.url.split("/", 3)[-1])
    return bool(is_onward) or _is_numbered(lead) or _continues(lead, page)


def _is_numbered(lead: Lead) -> bool:
    return lead.anchor.strip().isdecimal() and len(lead.anchor) <= 4


def _continues(lead: Lead, page: Lead) -> bool:
    """The page's own address, with the next number at its end."""
    stem = re.sub(rf"{page.page}(\.\w+)?$", "", page.key) if page.page > 1 else page.key
    ending = rf"\D{{0,10}}{page.page + 1}(\.\w+)?"
    return lead.key.startswith(stem) and bool(re.fullmatch(ending, lead.key[len(stem) :]))


def _next_pages(paging: list[Lead], page: Lead) -> list[Lead]:
    here = clues.page_number(page.url) or 0
    onward = [lead for lead in paging if (clues.page_number(lead.url) or here + 1) > here]
    named = [
        lead
        for lead in onward
        if lead.anchor.strip() == str(lead.page) or clues.leads_onward(lead.anchor) or _continues(lead, page)
    ]
    numbered = [lead for lead in onward if lead.anchor.strip() != "1" and clues.page_number(lead.url)]
    return named or sorted(numbered, key=lambda lead: clues.page_number(lead.url) or 0)[:1]
