"""Decides which of a portal's pages go through the browser, and learns where that is in vain."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Literal
from urllib.parse import urljoin

from crawler import clues
from crawler.extract.page_kinds import kind_by_address
from crawler.extract.records import Extraction
from crawler.fetch.errors import FetchError
from crawler.rendering import signs
from crawler.rendering.browser import BrowserError
from crawler.rendering.renderer import Renderer, Rendering
from crawler.session import PortalSession
from crawler.site import Reply, Validators, key_of
from crawler.state.records import Lead
from crawler.state.renderings import Renderings
from crawler.workers.pool import WorkError

Extract = Callable[[Lead, Reply], Awaitable[Extraction]]
_Kind = Literal["front", "section", "story"]

# Any other reason stands. Above all, no script is run to get past a block or a paywall.
_EMPTY_REASONS = (None, "needs_javascript", "empty", "no_body", "listing", "institutional")
_NOT_STORIES = ("needs_javascript", "empty", "listing", "institutional", "soft_404", "not_found")
_FEW_HEADLINES = 3  # a static menu or footer may have a link or two that read as news
_MENU_HEADLINES = 10  # or a box of the most read
_LEAD_CHARS = 400  # no more than this may be all that a page shows before its script brings the rest
# Pages of a kind are left alone for a while after this many in a row that the browser did nothing for.
_TRIES: dict[_Kind, int] = {"front": 1, "section": 3, "story": 3}
_TRIES_ONCE_PROVEN = 20
_REST_SECONDS, _REST_WHILE_DELIVERING_SECONDS = 3600, 24 * 3600
_READ_PROGRAMS = 3  # of a bare front page, where there is no browser to run them
_REFUSALS = ("robots", "blocked", "paywall", "private_address")
_NO_BROWSER, _BROKEN_BROWSER = "no browser: ", "broken browser: "


class Scripts:
    def __init__(self, session: PortalSession) -> None:
        self._session, self._memory = session, session.memory
        self._past = Renderings(session.memory)
        self._programs_load_data: bool | None = None
        renderer, trouble = session.tools.renderer, self._memory.portal().render_trouble or ""
        if renderer and trouble.startswith(_NO_BROWSER) and not renderer.why_unavailable():
            self._start_over()

    async def complete(
        self, lead: Lead, reply: Reply, plain: Extraction, extract: Extract
    ) -> tuple[Reply, Extraction]:
        """The page as its scripts leave it, if it needs them. Raises FetchError or WorkError for a story."""
        renderer = self._session.tools.renderer
        if renderer is None:
            return reply, plain
        if plain.reason == "truncated" and _is_whole_shell(reply.body):
            plain = replace(plain, reason="needs_javascript")
        if plain.reason not in _EMPTY_REASONS:
            return reply, plain
        is_front = lead.depth == 0 or self._session.is_front(lead.key)
        kind: _Kind = "front" if is_front else "story" if lead.is_likely else "section"
        if not self._may_need_scripts(kind, reply, plain):
            return reply, plain
        try:
            if self._session.portal.render is False:
                self._note("its entry says render: false")
            elif why := renderer.why_unavailable():
                self._note(f"{_NO_BROWSER}{why}")
            elif self._is_worth_trying(kind):
                # Its markup may stay the same while its data comes to life, so it keeps no validators.
                reply = replace(reply, validators=Validators())
                if rendered := await self._render(renderer, kind, lead, reply, plain, extract):
                    return rendered
        except BrowserError as error:
            self._note(f"{_BROKEN_BROWSER}{error}")
        except (FetchError, WorkError) as error:
            self._note(
                error.detail if isinstance(error, WorkError) else f"a script's request failed: {error}"
            )
            if kind == "story" and not plain.is_article:
                raise
        is_waiting = await self._is_waiting(kind, reply, plain)
        return reply, replace(plain, is_article=False, reason="needs_javascript") if is_waiting else plain

    def _may_need_scripts(self, kind: _Kind, reply: Reply, plain: Extraction) -> bool:
        if plain.reason == "needs_javascript":
            return signs.has_scripts(reply.body)
        is_short = len(plain.maintext or "") < _LEAD_CHARS
        if (plain.is_article and kind != "front" and not is_short) or not signs.has_scripts(reply.body):
            return False
        if self._session.portal.render:
            return True
        if kind == "front":
            return not self._shows_news(reply, plain, is_doubted=self._past.has_helped(kind))
        if plain.is_article or not is_short or self._has_headlines(plain, _MENU_HEADLINES):
            return False
        if kind == "section":
            is_unfilled = kind_by_address(reply.url) != "institutional" and signs.is_unfilled(reply.body)
            return self._past.has_helped("front") or self._past.has_helped("section") or is_unfilled
        if self._past.has_helped("story"):
            return True
        is_suspect = self._memory.last_article_at() is None or self._past.has_helped("front")
        is_waiting = signs.waits_for_scripts(reply.body) if is_suspect else signs.is_unfilled(reply.body)
        return is_waiting and not signs.has_player(reply.body)

    def _shows_news(self, reply: Reply, plain: Extraction, is_doubted: bool = False) -> bool:
        """Links that were followed and led to no story do not count."""
        pages = (self._memory.page(key_of(url)) for url in self._headlines(plain))
        stories = (page for page in pages if page is None or page.reason not in _NOT_STORIES)
        count = len(list(islice(stories, _MENU_HEADLINES)))
        if count == _MENU_HEADLINES:
            return True
        return count >= _FEW_HEADLINES and not is_doubted and not signs.is_unfilled(reply.body)

    async def _is_waiting(self, kind: _Kind, reply: Reply, plain: Extraction) -> bool:
        """Whether to blame the scripts for a page that was not rendered, or was in vain."""
        if kind == "front":
            return not self._shows_news(reply, plain) and (
                signs.waits_for_scripts(reply.body) or await self._has_program_that_loads_data(reply)
            )
        if plain.reason not in ("no_body", "empty", "listing") or self._has_headlines(plain, _FEW_HEADLINES):
            return False
        return signs.waits_for_scripts(reply.body) if kind == "story" else signs.is_unfilled(reply.body)

    async def _has_program_that_loads_data(self, front: Reply) -> bool:
        if self._programs_load_data is None and self._memory.last_article_at() is None:
            self._programs_load_data = False
            for address in signs.programs(front.body)[-_READ_PROGRAMS:]:
                with suppress(FetchError, ValueError):
                    program = await self._session.get_source(urljoin(front.url, address))
                    self._programs_load_data |= signs.loads_data(program.body)
        return bool(self._programs_load_data)

    def _is_worth_trying(self, kind: _Kind) -> bool:
        in_vain, tried_at = self._past.in_vain(kind)
        now, last = self._memory.now(), self._memory.last_article_at()
        is_needless = not self._past.has_helped(kind) and now - (last or 0) < _REST_WHILE_DELIVERING_SECONDS
        if in_vain and now - tried_at > (_REST_WHILE_DELIVERING_SECONDS if is_needless else _REST_SECONDS):
            self._past.forget_vain(kind)
            return True
        # A footer's links must not use up the tries before the first story has had one.
        is_expected = kind == "story" and self._past.has_helped("front") and last is None
        tries = _TRIES_ONCE_PROVEN if is_expected or self._past.has_helped(kind) else _TRIES[kind]
        return bool(self._session.portal.render) or in_vain < tries

    async def _render(
        self, renderer: Renderer, kind: _Kind, lead: Lead, reply: Reply, plain: Extraction, extract: Extract
    ) -> tuple[Reply, Extraction] | None:
        """None when the scripts add nothing."""
        wide = self._past.was_wide(kind)
        while True:
            site = self._session.source_site
            try:
                rendering = await renderer.render(site, reply, wide=wide, scrolls=kind != "story")
            except WorkError:
                self._past.note_vain(kind)
                raise
            if (self._memory.portal().render_trouble or "").startswith(_BROKEN_BROWSER):
                self._start_over()
            page = await extract(lead, rendering.reply)
            if page.reason in ("blocked", "paywall") or self._adds_to(plain, page, kind):
                break
            failure = _obstacle(rendering)
            is_enough = self._is_enough(kind, reply, plain)
            is_gone = not failure and page.reason == "soft_404" and kind == "story"
            if is_gone or wide or is_enough or not rendering.has_withheld:
                if not (failure and failure.is_transient and not is_enough):  # that tells nothing
                    self._past.note_vain(kind)
                if is_gone:
                    return rendering.reply, page
                if failure:
                    raise failure
                if not is_enough and (kind == "front" or not self._past.has_helped(kind)):
                    self._note(_why_no_news(rendering))
                return None
            wide = True
        self._past.note_help(kind, wide)
        self._note(None)
        return rendering.reply, page

    def _is_enough(self, kind: _Kind, reply: Reply, plain: Extraction) -> bool:
        """Whether the plain page is of use as it is, so that no other host need be asked."""
        if plain.is_article and kind != "front":
            return True
        has_delivered = self._memory.last_article_at() is not None and not self._past.has_helped("front")
        return self._shows_news(reply, plain) or (
            has_delivered and self._has_headlines(plain, _FEW_HEADLINES)
        )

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
        return len(list(islice(self._headlines(page), count))) == count

    def _headlines(self, page: Extraction) -> Iterator[str]:
        """The addresses of what look like this portal's articles, each once."""
        scope, home, seen = self._session.scope, self._session.home, set()
        for link in page.links:
            url = scope.locate(link.url, home)
            if url and url not in seen and clues.article_odds(url, link.text) >= 0.5:
                seen.add(url)
                if kind_by_address(url) != "institutional":
                    yield url

    def _start_over(self) -> None:
        """An admin who installs or mends the browser expects what was passed over to be looked at again."""
        self._memory.reconsider()
        self._note(None)

    def _note(self, trouble: str | None) -> None:
        if self._memory.portal().render_trouble != trouble:
            self._memory.update_portal(render_trouble=trouble)


def _is_whole_shell(body: bytes) -> bool:
    """Closing tags are optional, and minifiers drop them."""
    return body.rstrip().endswith(b">") and signs.is_unfilled(body)


def _why_no_news(rendering: Rendering) -> str:
    if rendering.is_cut_short:
        return "its scripts ask for too much, or too slowly"
    if signs.routes_by_fragment(rendering.reply.body):
        return "its pages differ only after the # of their address, which Atalaia does not follow"
    return "its scripts were run, and showed no news"


def _obstacle(rendering: Rendering) -> FetchError | None:
    """The failed request that may explain an empty page. It has no status, which is not the page's own."""
    for url, error in rendering.failures.items():
        if error.is_transient or error.cause in _REFUSALS:
            return FetchError(error.cause, url[:200])
    return None
