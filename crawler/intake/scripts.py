"""Decides which of a portal's pages go through the browser, and learns where that is in vain."""

from __future__ import annotations

from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Literal

from crawler import clues
from crawler.extract.records import Extraction
from crawler.fetch.errors import FetchError
from crawler.rendering import signs
from crawler.rendering.browser import BrowserError
from crawler.rendering.renderer import Renderer, Rendering
from crawler.session import PortalSession
from crawler.site import Reply, Validators
from crawler.state.records import Lead
from crawler.workers.pool import WorkError

Extract = Callable[[Lead, Reply], Awaitable[Extraction]]
_Kind = Literal["front", "section", "story"]

# Any other reason stands. Above all, no script is run to get past a block or a paywall.
_EMPTY_REASONS = (None, "needs_javascript", "empty", "no_body", "listing", "institutional")
_FEW_HEADLINES = 3  # a static menu or footer may have a link or two that read as news
_MENU_HEADLINES = 10  # or a box of the most read
_LEAD_CHARS = 400  # no more than this may be all that a page shows before its script brings the rest
# Pages of a kind are left alone for a while after this many in a row that the browser did nothing for.
_TRIES: dict[_Kind, int] = {"front": 1, "section": 3, "story": 3}
_TRIES_ONCE_PROVEN = 20
_REST_SECONDS = 3600
_REFUSALS = ("robots", "blocked", "paywall", "private_address")
_NO_BROWSER = "no browser: "
# Among the portal's shapes of address: whether the browser has helped, and whether it had to be `wide`.
_HELPED, _WIDE = "!{}", "!wide {}"


class Scripts:
    def __init__(self, session: PortalSession) -> None:
        self._session, self._memory = session, session.memory
        self._in_vain: Counter[_Kind] = Counter()
        self._tried_at: dict[_Kind, float] = {}
        renderer, trouble = session.tools.renderer, self._memory.portal().render_trouble or ""
        if renderer and trouble.startswith(_NO_BROWSER) and not renderer.why_unavailable():
            # An admin who installs the browser expects what was passed over to be looked at again.
            self._memory.reconsider()
            self._note(None)

    async def complete(
        self, lead: Lead, reply: Reply, plain: Extraction, extract: Extract
    ) -> tuple[Reply, Extraction]:
        """The page as its scripts leave it, if it needs them. Raises FetchError or WorkError for a story."""
        renderer = self._session.tools.renderer
        if renderer is None or plain.reason not in _EMPTY_REASONS:
            return reply, plain
        is_front = lead.depth == 0 or self._session.is_front(lead.key)
        kind: _Kind = "front" if is_front else "story" if lead.is_likely else "section"
        if not self._may_need_scripts(kind, reply, plain):
            return reply, plain
        try:
            if self._session.portal.render is False:
                self._note("its entry says render: false")
            elif why := renderer.why_unavailable():
                raise BrowserError(why)
            elif self._is_worth_trying(kind):
                # Its markup may stay the same while its data comes to life, so it keeps no validators.
                reply = replace(reply, validators=Validators())
                if rendered := await self._render(renderer, kind, lead, reply, plain, extract):
                    return rendered
        except BrowserError as error:
            self._note(f"{_NO_BROWSER}{error}")
        except (FetchError, WorkError) as error:
            self._note(
                error.detail if isinstance(error, WorkError) else f"a script's request failed: {error}"
            )
            if kind == "story" and not plain.is_article:
                raise
        is_waiting = self._is_bare(kind, plain) and signs.waits_for_scripts(reply.body)
        return reply, replace(plain, reason="needs_javascript") if is_waiting else plain

    def _may_need_scripts(self, kind: _Kind, reply: Reply, plain: Extraction) -> bool:
        if plain.reason == "needs_javascript":
            return True
        is_short = len(plain.maintext or "") < _LEAD_CHARS
        if (plain.is_article and kind != "front" and not is_short) or not signs.has_scripts(reply.body):
            return False
        if self._session.portal.render:
            return True
        if kind == "front":
            return not self._has_headlines(
                plain, _MENU_HEADLINES if self._has_helped(kind) else _FEW_HEADLINES
            )
        if plain.is_article or not is_short or self._has_headlines(plain, _MENU_HEADLINES):
            return False
        if kind == "section":
            return self._has_helped("front") or self._has_helped("section")
        is_untried = self._memory.last_article_at() is None and not signs.has_player(reply.body)
        return self._has_helped("story") or (is_untried and signs.waits_for_scripts(reply.body))

    def _is_bare(self, kind: _Kind, page: Extraction) -> bool:
        if kind == "story":
            return page.reason in ("no_body", "empty", "listing") and not self._has_headlines(
                page, _FEW_HEADLINES
            )
        return kind == "front" and not page.is_article and not self._has_headlines(page, _FEW_HEADLINES)

    def _is_worth_trying(self, kind: _Kind) -> bool:
        if self._memory.now() - self._tried_at.get(kind, 0) > _REST_SECONDS:
            self._in_vain[kind] = 0
        tries = _TRIES_ONCE_PROVEN if self._has_helped(kind) else _TRIES[kind]
        return bool(self._session.portal.render) or self._in_vain[kind] < tries

    async def _render(
        self, renderer: Renderer, kind: _Kind, lead: Lead, reply: Reply, plain: Extraction, extract: Extract
    ) -> tuple[Reply, Extraction] | None:
        """None when the scripts add nothing."""
        self._in_vain[kind] += 1
        self._tried_at[kind] = self._memory.now()
        wide = _WIDE.format(kind) in self._memory.shapes()
        while True:
            site = self._session.source_site
            rendering = await renderer.render(site, reply, wide=wide, scrolls=kind != "story")
            page = await extract(lead, rendering.reply)
            if page.reason in ("blocked", "paywall") or self._adds_to(plain, page, kind):
                break
            failure = _obstacle(rendering)
            is_enough = plain.is_article or self._has_headlines(plain, _FEW_HEADLINES)
            if failure and failure.is_transient:
                self._in_vain[kind] -= 1  # it tells nothing of the page
            if not failure and page.reason == "soft_404" and kind == "story":
                return rendering.reply, page
            if wide or is_enough or not rendering.has_withheld:
                if failure:
                    raise failure
                if not is_enough and (kind == "front" or not self._has_helped(kind)):
                    cut = "its scripts ask for too much, or too slowly" if rendering.is_cut_short else None
                    self._note(cut or "its scripts were run, and showed no news")
                return None
            wide = True
        self._in_vain[kind] = 0
        for name in (_HELPED, _WIDE) if wide else (_HELPED,):
            self._memory.save_shape(name.format(kind), 1, 0)
        self._note(None)
        return rendering.reply, page

    def _adds_to(self, plain: Extraction, page: Extraction, kind: _Kind) -> bool:
        if page.is_article and kind != "front":
            return not plain.is_article or len(page.maintext or "") > len(plain.maintext or "")
        if plain.is_article and kind != "front":
            return False
        known = {link.url for link in plain.links}
        added = replace(page, links=tuple(link for link in page.links if link.url not in known))
        # A story that failed to load may still show a box of the most read.
        return (kind != "story" or page.reason == "listing") and self._has_headlines(added, 1)

    def _has_headlines(self, page: Extraction, count: int) -> bool:
        """At least so many links to what look like this portal's articles."""
        scope, home = self._session.scope, self._session.home
        for link in page.links:
            count -= bool(scope.locate(link.url, home)) and clues.article_odds(link.url, link.text) >= 0.5
            if count <= 0:
                return True
        return False

    def _has_helped(self, kind: _Kind) -> bool:
        return _HELPED.format(kind) in self._memory.shapes()

    def _note(self, trouble: str | None) -> None:
        if self._memory.portal().render_trouble != trouble:
            self._memory.update_portal(render_trouble=trouble)


def _obstacle(rendering: Rendering) -> FetchError | None:
    """The failed request that may explain an empty page. It has no status, which is not the page's own."""
    for url, error in rendering.failures.items():
        if error.is_transient or error.cause in _REFUSALS:
            return FetchError(error.cause, url[:200])
    return None
