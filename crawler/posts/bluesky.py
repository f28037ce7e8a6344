"""A Bluesky account's own posts, from the public API."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from crawler.accounts import origin_of
from crawler.fetch.errors import FetchError
from crawler.posts.api import explanation_of, shaped
from crawler.posts.post import Post
from crawler.posts.texts import joined
from crawler.posts.timeline import Page, Timeline, instant
from crawler.state.records import mark

_NOT_WITHOUT_LOGIN = "!no-unauthenticated"
_URIS_AT_ONCE = 25


class _Label(BaseModel):
    val: str
    neg: bool = False


class _Labelled(BaseModel):
    labels: list[_Label] = []

    @property
    def is_hidden(self) -> bool:
        return any(label.val == _NOT_WITHOUT_LOGIN and not label.neg for label in self.labels)


class _Author(_Labelled):
    did: str


class _Reference(BaseModel):
    uri: str = ""


class _Reply(BaseModel):
    root: _Reference
    parent: _Reference


class _Bytes(BaseModel):
    start: int = Field(alias="byteStart")
    end: int = Field(alias="byteEnd")


class _Facet(BaseModel):
    index: _Bytes
    features: list[_Reference]


class _Record(BaseModel):
    text: str = ""
    created: str = Field("", alias="createdAt")
    facets: list[_Facet] = []
    langs: list[str] = []
    reply: _Reply | None = None


class _Card(_Reference):
    title: str = ""
    description: str = ""


class _Embed(BaseModel):
    """Of a quoted post nothing is read: it is someone else's."""

    external: _Card | None = None
    alt: str = ""
    images: list[_Embed] = []
    items: list[_Embed] = []
    media: _Embed | None = None


class _View(_Labelled):
    uri: str
    author: _Author
    record: _Record
    embed: _Embed = _Embed()
    indexed: str = Field(alias="indexedAt")


class _Reason(BaseModel):
    indexed: str | None = Field(None, alias="indexedAt")  # a repost has it, and a pin does not


class _Item(BaseModel):
    post: Any = None
    reason: _Reason | None = None


class _Feed(BaseModel):
    feed: list[_Item]
    cursor: str | None = None


class _Posts(BaseModel):
    posts: list[Any]


class OptedOutError(FetchError):
    """What was collected of the account is to be withdrawn too."""


class Bluesky(Timeline):
    page_size = 100

    async def find_account(self, name: str) -> str:
        if name.startswith("did:"):
            return name
        return shaped(_Author, await self._ask("com.atproto.identity.resolveHandle", handle=name.lower())).did

    async def page(self, cursor: str | None, limit: int) -> Page:
        query = {
            "actor": self.account,
            "filter": "posts_and_author_threads",
            "limit": limit,
            "cursor": cursor,
        }
        feed = shaped(_Feed, await self._ask("app.bsky.feed.getAuthorFeed", **query))
        posts = []
        for item in feed.feed:
            post = self._post(item.post)
            if item.reason and item.reason.indexed:
                posts.append(Post(key=post.key, published=instant(item.reason.indexed), refusal="repost"))
            elif not item.reason:  # a pinned post is also listed in its own place
                posts.append(post)
        return Page(posts, feed.cursor)

    async def look_up(self, keys: Sequence[str]) -> dict[str, Post | None]:
        found: dict[str, Post | None] = dict.fromkeys(keys)
        for start in range(0, len(keys), _URIS_AT_ONCE):
            answer = await self._ask("app.bsky.feed.getPosts", uris=keys[start : start + _URIS_AT_ONCE])
            found |= {post.key: post for post in map(self._post, shaped(_Posts, answer).posts)}
        return found

    def _post(self, answer: object) -> Post:
        try:
            view = _View.model_validate(answer)
        except ValidationError:
            uri = answer.get("uri") if isinstance(answer, dict) else None
            return Post(key=str(uri or mark(answer)), refusal="unreadable")
        if view.author.did == self.account and view.author.is_hidden:
            raise OptedOutError("opted_out", _NOT_WITHOUT_LOGIN)
        return post_of(view, self.account, origin_of(self.portal.url))

    async def _ask(self, method: str, **parameters: object) -> object:
        try:
            return await self.api.get(f"/xrpc/{method}", **parameters)
        except FetchError as error:
            said = explanation_of(error)
            if error.status == 401:
                raise FetchError("login_needed", error.detail) from error
            if error.status in (400, 404) and "error" in said:
                raise FetchError("unknown_account", str(said.get("message", said["error"]))[:100]) from error
            if error.cause == "not_found":
                raise FetchError("wrong_kind", error.detail) from error
            raise


def post_of(view: _View, account: str, origin: str) -> Post:
    record, own = view.record, f"at://{account}/"
    dates = filter(None, map(instant, (record.created, view.indexed)))
    post = Post(key=view.uri, published=min(dates, default=None))
    if view.author.did != account:
        return replace(post, refusal="repost")
    if record.reply and not all(
        each.uri.startswith(own) for each in (record.reply.root, record.reply.parent)
    ):
        return replace(post, refusal="reply")
    if view.is_hidden:
        return replace(post, refusal="not_public")
    embed = view.embed.media or view.embed
    card = embed.external or _Card()
    text, links = _with_whole_links(record)
    return replace(
        post,
        url=f"{origin}/profile/{account}/post/{view.uri.rpartition('/')[2]}",
        text=joined(text),
        pictures=joined(embed.alt, *(picture.alt for picture in embed.images + embed.items)),
        parent=record.reply.root.uri if record.reply else None,
        links=tuple(filter(None, (*links, card.uri))),
        card=joined(card.title, card.description),
        language=record.langs[0].partition("-")[0] if record.langs else None,
    )


def _with_whole_links(record: _Record) -> tuple[str, list[str]]:
    """The text shows a link cut short. A facet has the whole, and its place in UTF-8 bytes."""
    data, links, limit = record.text.encode(errors="replace"), [], None
    for facet in sorted(record.facets, key=lambda facet: -facet.index.start):
        start, end = facet.index.start, facet.index.end
        if link := next((feature.uri for feature in facet.features if feature.uri), None):
            links.append(link)
            shown = data[start:end].decode(errors="ignore").rstrip(".…")
            if start >= 0 and (limit is None or end <= limit) and "." in shown and shown in link:
                data, limit = data[:start] + link.encode(errors="replace") + data[end:], start
    return data.decode(errors="ignore"), links[::-1]
