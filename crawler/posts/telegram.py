"""The posts of a Telegram channel that added our bot, by the Bot API.

A bot has one stream of updates for all its channels. Whichever channel polls puts them in the crawl state,
each under its own channel, and only then confirms them.
"""

from __future__ import annotations

import json
import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic import BaseModel, Field, RootModel, ValidationError

from crawler.accounts import account_of, origin_of, service_of
from crawler.fetch.errors import FetchError
from crawler.fetch.pace import Pace, retry_after
from crawler.portal import Portal
from crawler.posts.api import Api, explanation_of, secret_of, shaped
from crawler.posts.post import Batch, Post
from crawler.posts.reader import Reader, Reading
from crawler.posts.services import Services
from crawler.posts.texts import joined
from crawler.session import PortalSession
from crawler.site import host_key
from crawler.state.memory import PortalMemory

logger = logging.getLogger(__name__)

_TOKEN = re.compile(r"(\d+):([\w-]+)", re.ASCII)
_UPDATES = json.dumps(["channel_post", "edited_channel_post"])
_MEMBERSHIP_SECONDS = 300


class _Chat(BaseModel):
    id: int
    username: str = ""


class _Entity(BaseModel):
    type: str
    offset: int
    length: int
    url: str = ""


class _Numbered(BaseModel):
    message_id: int


class _Envelope(_Numbered):
    chat: _Chat
    edit_date: int = Field(0, ge=0, lt=2**35)
    media_group_id: str | None = None


class _Message(_Envelope):
    date: int = Field(ge=0, lt=2**35)
    text: str = ""
    caption: str = ""
    entities: list[_Entity] = []
    caption_entities: list[_Entity] = []
    reply_to_message: _Numbered | None = None
    is_forward: bool = False


class _Update(BaseModel):
    update_id: int
    channel_post: dict[str, Any] | None = None
    edited_channel_post: dict[str, Any] | None = None


class _Member(BaseModel):
    status: str


class _Answer(BaseModel):
    result: Any


class Telegram(Reader):
    def __init__(self, session: PortalSession, listed: Sequence[Portal], services: Services) -> None:
        super().__init__(session, listed, services)
        self._api, self._database, self._key = (
            Api(session, services),
            session.tools.database,
            session.memory.key,
        )

    async def read(self, reading: Reading) -> AsyncIterator[Batch]:
        token = _TOKEN.fullmatch(secret_of(self.portal))
        if not token:
            raise FetchError("token_refused", "it is not shaped like a bot's token")
        async with self.services.bots[token[1]]:
            await self._take_updates(token[0])
        sql = "SELECT * FROM channel_posts WHERE portal = ? AND (is_new OR ?)"
        rows = self._database.all(sql, (self._key, reading.is_afresh))
        yield Batch([self._post(row["key"], row["post"]) for row in rows])
        self._database.execute_many(
            "UPDATE channel_posts SET is_new = 0 WHERE portal = ? AND key = ? AND post = ?",
            [(self._key, row["key"], row["post"]) for row in rows],
        )
        position, memory = reading.position, self.session.memory
        is_due = abs(memory.now() - position.get("checked_at", 0)) > _MEMBERSHIP_SECONDS
        if is_due or reading.is_thorough or memory.portal().cause:
            position["chat"] = await self._check_membership(token, position.get("chat"))
            position["checked_at"] = memory.now()

    async def look_up(self, keys: Sequence[str]) -> dict[str, Post | None]:
        sql = "SELECT post FROM channel_posts WHERE portal = ? AND key = ?"
        kept = {key: self._database.value(sql, (self._key, key)) for key in keys}
        return {key: self._post(key, message) for key, message in kept.items() if message}

    async def _take_updates(self, token: str) -> None:
        """No offset is kept: after an idle week the numbers start anew, and an old one could confirm news."""
        offset = None
        while True:
            answer = await self._ask(token, "getUpdates", offset=offset, allowed_updates=_UPDATES)
            updates = shaped(RootModel[list[_Update]], answer).root
            if not updates or updates[-1].update_id + 1 == offset:
                return
            channels = self._channels(token)
            with self._database.transaction():
                for update in updates:
                    self._keep(update.channel_post or update.edited_channel_post or {}, channels)
            if self._database.path is None:  # a probe stores nothing, so it confirms nothing
                return
            self._database.all("PRAGMA wal_checkpoint(PASSIVE)")  # which syncs, against a power cut
            offset = updates[-1].update_id + 1

    def _channels(self, token: str) -> dict[int | str, str]:
        """The keys of the listed channels that this bot serves, by their number or else their name."""
        channels: dict[int | str, str] = {}
        for portal in (self.portal, *self.listed):
            with suppress(FetchError):
                is_here = portal.kind == "telegram" and service_of(portal.url, "telegram") == self._api.origin
                if is_here and secret_of(portal) == token:
                    memory = PortalMemory(self._database, portal.url)
                    known = json.loads(memory.portal().position or "{}").get("chat")
                    channels[known or _chat_of(portal)] = memory.key
        return channels

    def _keep(self, message: dict[str, Any], channels: dict[int | str, str]) -> None:
        if not message:
            return
        envelope = shaped(_Envelope, message)
        # Of someone else's post, only that it was forwarded is kept.
        is_forward = bool(message.get("forward_origin"))
        names = (*_Envelope.model_fields, "date") if is_forward else _Message.model_fields
        kept = {name: message[name] for name in names if name in message} | {"is_forward": is_forward}
        if key := channels.get(envelope.chat.id) or channels.get(f"@{envelope.chat.username.lower()}"):
            self._database.execute(
                "INSERT INTO channel_posts VALUES (?, ?, ?, ?, ?, 1, ?) ON CONFLICT DO UPDATE "
                "SET is_new = 1, edited = excluded.edited, post = excluded.post "
                "WHERE excluded.edited >= edited",
                (
                    *(key, str(envelope.message_id), envelope.media_group_id, envelope.edit_date),
                    *(json.dumps(kept), self.session.memory.now()),
                ),
            )
        elif self._database.path and envelope.chat.id not in self.services.unlisted_channels:
            self.services.unlisted_channels.add(envelope.chat.id)
            name = envelope.chat.username or f"c/{str(envelope.chat.id).removeprefix('-100')}"
            logger.warning("dropping the posts of %r, which is not listed or is paused", f"t.me/{name}")

    def _post(self, key: str, kept: str) -> Post:
        try:
            message = _Message.model_validate(json.loads(kept))
        except ValidationError:
            return Post(key=key, refusal="unreadable")
        post = Post(key=key, published=datetime.fromtimestamp(message.date, UTC))
        if message.is_forward:
            return replace(post, refusal="repost")
        sql = "SELECT min(cast(key AS INTEGER)) FROM channel_posts WHERE portal = ? AND album = ?"
        parent = self._database.value(sql, (self._key, message.media_group_id))
        if parent in (None, message.message_id):
            parent = message.reply_to_message and message.reply_to_message.message_id
        text = message.text or message.caption
        return replace(
            post,
            url=f"{origin_of(self.portal.url)}/{account_of(self.portal.url, 'telegram')}/{key}",
            text=joined(text),
            edited=datetime.fromtimestamp(message.edit_date, UTC) if message.edit_date else None,
            parent=str(parent) if parent else None,
            links=_links(text, message.entities + message.caption_entities),
        )

    async def _check_membership(self, token: re.Match[str], known: int | None) -> int:
        """Updates just stop when the bot is removed. Returns the number, which outlives a name."""
        chat = shaped(_Chat, await self._ask(token[0], "getChat", chat_id=known or _chat_of(self.portal)))
        member = shaped(
            _Member, await self._ask(token[0], "getChatMember", chat_id=chat.id, user_id=token[1])
        )
        if member.status in ("left", "kicked"):
            raise FetchError("bot_removed")
        return chat.id

    async def _ask(self, token: str, method: str, **parameters: object) -> object:
        try:
            return shaped(_Answer, await self._api.get(f"/bot{token}/{method}", **parameters)).result
        except FetchError as error:
            named = self._named(error, method)
        # The token is part of the address, which an error may quote. Raised here, it has no such context.
        hidden = _TOKEN.sub(r"\2", token)
        raise FetchError(named.cause, self._api.origin if hidden[:8] in named.detail else named.detail)

    def _named(self, error: FetchError, method: str) -> FetchError:
        said = explanation_of(error)
        if error.status == 429 and isinstance(told := said.get("parameters"), dict):
            pause = retry_after(str(told.get("retry_after")), datetime.now(UTC)) or timedelta(0)
            Pace(self._database).hold(host_key(self._api.origin), pause)
        if error.cause == "not_found" and not said:
            return FetchError("wrong_kind", error.detail)
        if said and error.status in (401, 404):
            return FetchError("token_refused")
        if error.status == 409:  # without a webhook, it may be just our own sweep and watch meeting
            has_webhook = "webhook" in str(said.get("description"))
            is_lasting = has_webhook or self.session.memory.portal().failures > 1
            return FetchError("bot_in_use" if is_lasting else "connection", error.detail)
        if said and error.status in (400, 403) and method != "getUpdates":
            return FetchError(
                "unknown_account" if (error.status, method) == (400, "getChat") else "bot_removed"
            )
        return error


def _chat_of(portal: Portal) -> int | str:
    name = account_of(portal.url, "telegram")
    return int(f"-100{name[2:]}") if name.startswith("c/") else f"@{name.lower()}"


def _links(text: str, entities: list[_Entity]) -> tuple[str, ...]:
    units = text.encode("utf-16-le", "surrogatepass")  # offsets count these
    links = (
        entity.url
        or units[2 * entity.offset : 2 * (entity.offset + entity.length)].decode("utf-16-le", "ignore")
        for entity in entities
        if entity.type in ("url", "text_link")
    )
    return tuple(link if "://" in link else f"https://{link}" for link in links)
