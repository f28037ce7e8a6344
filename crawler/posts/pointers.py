"""Posts that link to a listed portal: the article is fetched at once, and may be all that they say."""

from __future__ import annotations

import re
from collections.abc import Sequence

from crawler import clues
from crawler.intake.visitor import Visitor
from crawler.networks import why_left_out
from crawler.portal import Portal
from crawler.posts.texts import LINK
from crawler.scope import PortalList
from crawler.session import PortalSession
from crawler.state.records import Lead
from ir.analysis.words import fold, is_informative
from ir.urls import is_web_url, url_key

_MAX_LINKS = 5
_STEM_CHARS = 5
_TAG_OR_MENTION = re.compile(r"[#@][\w.@-]+")
_INVITATION = """
    leia veja saiba confira acesse assista clique entenda acompanhe mais detalhes materia reportagem noticia
    completa link site portal aqui agora urgente atencao video fotos informacoes nosso nossa novo nova hoje
"""
# A teaser rewords a little. Beyond this many new words, and this share of its own, it has news of its own.
_FEW_WORDS, _SMALL_SHARE = 2, 0.25


def adds_nothing(post: str, known: str) -> bool:
    own = _stems(_TAG_OR_MENTION.sub(" ", LINK.sub(" ", post))) - _stems(_INVITATION)
    added = own - _stems(known)
    if any(stem.isdigit() for stem in added):  # such as a new toll
        return False
    return len(added) <= max(_FEW_WORDS, _SMALL_SHARE * len(own))


def _stems(text: str) -> set[str]:
    words = re.findall(r"[a-z]+|\d+", fold(text))
    return {word[:_STEM_CHARS] for word in words if word.isdigit() or is_informative(word)}


class Pointers:
    def __init__(self, session: PortalSession, listed: Sequence[Portal]) -> None:
        self._session, self._listed = session, listed
        self.portals = PortalList([portal for portal in listed if not why_left_out(portal.url)])
        self._away: set[str] = set()

    def listed_among(self, links: Sequence[str]) -> list[tuple[Portal, str]]:
        found = {url_key(url): (p, url) for url in links if is_web_url(url) and (p := self.portals.find(url))}
        return list(found.values())[:_MAX_LINKS]

    async def only_points(self, text: str, card: str, links: Sequence[str]) -> bool:
        """False also when the article cannot be had: the post is then all that there is of the news."""
        known = [await self._fetch(portal, url, text, card) for portal, url in self.listed_among(links)]
        return any(known) and adds_nothing(text, " ".join([card, *known]))

    async def _fetch(self, portal: Portal, link: str, text: str, card: str) -> str:
        """What the article is known to say; empty when there is none."""
        session = PortalSession(portal, self._session.tools, self._listed)
        url = session.scope.locate(link, session.home)
        if url is None or session.is_front(key := url_key(url)):
            return ""
        stored = session.memory.article_at(key)
        if stored and adds_nothing(text, f"{card} {stored.title}"):
            return stored.title
        lead = Lead(
            url=url,
            key=key,
            origin="feed",
            parent=self._session.memory.key,
            is_likely=clues.article_odds(url, "") >= 0.5,
            is_news=bool(self._session.memory.portal().filled),
        )
        visit = None if portal.url in self._away else await Visitor(session).visit(lead)
        if visit is None or visit.result == "failed":
            self._away.add(portal.url)
            if not stored:
                session.memory.save_lead(lead, urgent=True)
        elif visit.result != "other" and (page := visit.extraction):
            return f"{page.title} {page.description or ''} {page.maintext}"
        return ""
