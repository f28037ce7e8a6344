"""Press releases and newsletters in an IMAP folder, from listed senders."""

from __future__ import annotations

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import timedelta
from typing import cast
from urllib.parse import urlsplit

from crawler.accounts import account_of
from crawler.fetch.addresses import GuardedResolver, check_literal
from crawler.fetch.errors import Cause, FetchError
from crawler.posts.api import secret_of
from crawler.posts.imap import Fetched, Folder, fetch_mail
from crawler.posts.letters import Attachment, read_letter, without_recipients
from crawler.posts.post import Batch, Post
from crawler.posts.reader import Reader, Reading
from crawler.posts.texts import joined
from crawler.site import ascii_host
from crawler.state.records import mark
from crawler.workers.pool import WorkError

MAX_ATTACHMENTS = 5
MAX_ATTACHMENT_BYTES = 10 * 1024 * 1024
_MAX_ATTACHMENT_CHARS = 100_000
_PORTS = {"imaps": 993, "imap": 143}


class Mail(Reader):
    async def read(self, reading: Reading) -> AsyncIterator[Batch]:
        folder, position = await self._folder(), reading.position
        since = (self.session.cutoff - timedelta(days=1)).date()  # the server's day may not be ours
        last_uid = 0 if reading.is_afresh else position.get("uid", 0)
        while True:
            try:
                haul = await self.services.mailboxes.run(
                    fetch_mail, folder, position.get("validity"), last_uid, since
                )
            except WorkError as error:  # its detail may quote the server, which may quote the password
                raise FetchError("timeout" if error.cause == "hung" else "connection") from None
            if haul.failure:
                raise FetchError(cast(Cause, haul.failure[0]), haul.failure[1])
            posts = [await self._post(mail) for mail in haul.mails]
            position.update(validity=haul.validity, uid=(last_uid := haul.last_uid))
            yield Batch(posts)
            if not haul.has_more:
                return

    async def _folder(self) -> Folder:
        portal, parts = self.portal, urlsplit(self.portal.url)
        password, named = secret_of(portal), self.session.source_site.named_hosts
        host = ascii_host(parts.hostname or "")
        check_literal(host, named)
        try:
            found = await GuardedResolver(named).resolve(host)
        except OSError as error:
            raise FetchError("dns", host) from error
        return Folder(
            host=host,
            addresses=tuple(each["host"] for each in found),
            port=parts.port or _PORTS[parts.scheme],
            starts_with_tls=parts.scheme == "imaps",
            verify_tls=portal.verify_tls,
            user=portal.user or "",
            password=password,
            name=account_of(portal.url, "mail"),
            senders=portal.senders,
            timeout_seconds=self.session.tools.crawl.timeout.total_seconds(),
        )

    async def _post(self, mail: Fetched) -> Post:
        portal, parsers = self.portal, self.services.parsers
        try:
            letter = await parsers.run(
                read_letter, mail, portal.user or "", portal.senders, portal.verified_by or ""
            )
        except WorkError:
            return Post(
                key=f"refused-{mark(mail.raw[:4096]):x}", published=mail.received, refusal="unreadable"
            )
        texts = [letter.post.text]
        for number, attachment in enumerate(letter.attachments[: 4 * MAX_ATTACHMENTS]):
            text, why_not = await self._attached(attachment, number)
            note = f"[Anexo não lido, {why_not}: {attachment.name}]"
            texts.append(without_recipients(text or note, letter.recipients))
        return replace(letter.post, text=joined(*texts) or letter.post.title)

    async def _attached(self, attachment: Attachment, number: int) -> tuple[str, str]:
        """Its text, or else what to tell the analyst. Parsed apart, a bad one costs only itself."""
        if number >= MAX_ATTACHMENTS:
            return "", f"pois só os {MAX_ATTACHMENTS} primeiros o são"
        if len(attachment.data) > MAX_ATTACHMENT_BYTES:
            return "", "por ser grande demais"
        try:
            return await self.services.parsers.run(
                _text_of, attachment.data
            ), "por não ter texto em PDF ou Word"
        except WorkError:
            return "", "por ser ilegível"


def _text_of(data: bytes) -> str:
    from crawler.posts.attachments import attachment_text  # late, so that only the worker loads the parsers

    text = attachment_text(data)
    is_cut = len(text) > _MAX_ATTACHMENT_CHARS
    return f"{text[:_MAX_ATTACHMENT_CHARS]}\n[Anexo cortado por ser longo demais]" if is_cut else text
