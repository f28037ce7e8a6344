"""A Mastodon account's public posts, from its own server."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import BaseModel, BeforeValidator, RootModel, ValidationError

from crawler.fetch.errors import FetchError
from crawler.posts.api import explanation_of, shaped
from crawler.posts.post import Post
from crawler.posts.texts import joined, read_html
from crawler.posts.timeline import Page, Timeline, instant
from ir.urls import host_of, is_web_url

_Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
_GONE = (404, 410)


class _Card(BaseModel):
    url: _Text = ""
    title: _Text = ""
    description: _Text = ""


class _Identified(BaseModel):
    id: str


class _Account(_Identified):
    noindex: bool | None = None
    suspended: bool | None = None
    moved: _Card | None = None


class _Status(_Identified):
    account: _Account
    created_at: str
    edited_at: str | None = None
    visibility: str
    url: _Text = ""
    content: _Text = ""
    spoiler_text: _Text = ""
    language: str | None = None
    in_reply_to_id: str | None = None
    in_reply_to_account_id: str | None = None
    reblog: Any = None
    card: _Card | None = None
    media_attachments: list[_Card] = []


class Mastodon(Timeline):
    page_size = 40

    async def find_account(self, name: str) -> str:
        account = shaped(_Account, await self._ask("accounts/lookup", acct=name))
        _respect_wishes(account)
        return account.id

    async def page(self, cursor: str | None, limit: int) -> Page:
        path = f"accounts/{quote(self.account, safe='')}/statuses"
        answer = await self._ask(path, limit=limit, max_id=cursor, exclude_reblogs="true")
        posts = [self._post(status) for status in shaped(RootModel[list[Any]], answer).root]
        return Page(posts, posts[-1].key if posts else None)

    async def look_up(self, keys: Sequence[str]) -> dict[str, Post | None]:
        found: dict[str, Post | None] = {}
        for key in keys:
            try:
                found[key] = self._post(await self._ask(f"statuses/{quote(key, safe='')}"))
            except FetchError as error:
                if error.cause not in ("unknown_account", "moved", "opted_out"):
                    raise
                if error.status in _GONE:  # and not a suspended account
                    found[key] = None
        return found

    def _post(self, answer: object) -> Post:
        try:
            status = _Status.model_validate(answer)
        except ValidationError:
            return Post(key=shaped(_Identified, answer).id, refusal="unreadable")
        if status.account.id == self.account:
            _respect_wishes(status.account)
        return post_of(status, self.account, self.portal.url)

    async def _ask(self, path: str, **parameters: object) -> object:
        try:
            return await self.api.get(f"/api/v1/{path}", **parameters)
        except FetchError as error:
            # Only the server's own word means that something is gone: a proxy's 404 must delete nothing.
            is_own = "error" in explanation_of(error)
            if error.status == 401 or (is_own and error.status in (403, 422)):
                raise FetchError("login_needed", error.detail) from error
            if error.status in _GONE:
                raise FetchError(
                    "unknown_account" if is_own else "wrong_kind", error.detail, error.status
                ) from error
            raise


def post_of(status: _Status, account: str, account_url: str) -> Post:
    post = Post(key=status.id, published=instant(status.created_at))
    if status.reblog or status.account.id != account:
        return replace(post, refusal="repost")
    if status.in_reply_to_id and status.in_reply_to_account_id != account:
        return replace(post, refusal="reply")
    # By custom, a thread goes on unlisted so as not to fill the timelines.
    is_continuation = status.visibility == "unlisted" and status.in_reply_to_id is not None
    if status.visibility != "public" and not is_continuation:
        return replace(post, refusal="not_public")
    text, links = read_html(status.content)
    card = status.card or _Card()
    # An address on another host would let a server overwrite any article.
    is_own_url = is_web_url(status.url) and host_of(status.url) == host_of(account_url)
    return replace(
        post,
        url=status.url if is_own_url else f"{account_url.rstrip('/')}/{quote(status.id, safe='')}",
        text=joined(status.spoiler_text, text),
        pictures=joined(*(media.description for media in status.media_attachments)),
        edited=instant(status.edited_at),
        parent=status.in_reply_to_id,
        needs_parent=is_continuation,
        links=tuple(links),
        card=joined(card.title, card.description),
        language=status.language,
    )


def _respect_wishes(account: _Account) -> None:
    if account.suspended:
        raise FetchError("unknown_account", "suspended")
    if account.moved:
        raise FetchError("moved", account.moved.url[:200])
    if account.noindex:
        raise FetchError("opted_out", "noindex")
