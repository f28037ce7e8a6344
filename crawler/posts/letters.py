"""A mail as a post, with nothing in it that tells who received it. It runs in a worker process."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email import policy
from email.message import EmailMessage
from email.parser import BytesHeaderParser, BytesParser
from email.utils import getaddresses, parsedate_to_datetime
from typing import cast

from crawler.posts.imap import Fetched
from crawler.posts.post import Post
from crawler.posts.senders import is_vouched_for, listed_sender
from crawler.posts.texts import LINK, joined, read_html
from crawler.state.records import mark
from ir.analysis.words import fold
from ir.decoding import decode
from ir.source_kinds import MAIL_HOST

_MAX_BODY_BYTES = 2 * 1024 * 1024
# A sender's clock may be anything. A mail can wait in queues for days, but never arrives before it is sent.
_LONGEST_TRIP = timedelta(days=5)
_RECIPIENT_HEADERS = ("To", "Cc", "Bcc", "Delivered-To", "X-Original-To", "Envelope-To", "Resent-To")
_FOOTER = re.compile(
    r"unsubscribe|descadastr|opt.?out|(cancel\w+|remov\w+) (a |o |sua |seu )*"
    r"(inscricao|assinatura|recebimento)|sair d\w+ (nossa )?lista"
    r"|(deixar|parar) de receber|nao (deseja|quer|quiser)\w* (mais )?receber"
    r"|(e-?mail|mensagem) (foi )?enviad[oa] (para|a) \S*@"
)
# The head of a mail that is quoted in this one. Its list of recipients may run over many lines.
_QUOTED_RECIPIENTS = re.compile(
    r"^[> *]*(?:para|to|cc|cco|bcc):.*(?:(?<=[,;<])\n.*|\n[> ]*<?\S+@\S+(?:[,;>].*)?$)*",
    re.IGNORECASE | re.MULTILINE,
)
# News has such words too: "mensagens para descadastrar o Pix". A footer is short, or speaks of this mail.
_OF_MAIL = re.compile(
    r"^.{0,40}$|@|\b(aqui|here|clique|click|unsubscribe|newsletter|link abaixo"
    r"|(noss[oa]|[dn]?es[st][ae]|seu)s? (e-?mails?|link|lista|mensage[mn]s?))\b"
)
_ANY_LINK = re.compile(
    rf"(?i:{LINK.pattern})|(?<![\w.@/-])(?:[a-z\d-]+\.)+[a-z]{{2,}}[/?][^\s<>\"]*[^\s<>\".,;:!?)\]]"
)
_GREETING = re.compile(r"(ola|oi|prezad[oa]|car[oa]|bom dia|boa tarde|boa noite)\b.{0,60}")
_LONGEST_FOOTER_CHARS = 300


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes


@dataclass(frozen=True)
class Letter:
    post: Post
    attachments: tuple[Attachment, ...] = ()
    recipients: tuple[tuple[str, str], ...] = ()  # names and addresses


def read_letter(mail: Fetched, user: str, senders: Collection[str], server: str) -> Letter:
    sender = listed_sender(mail.raw, senders)
    post = Post(key=f"refused-{mark(mail.raw[:4096]):x}", published=mail.received, author=sender or "")
    if sender is None:
        return Letter(replace(post, refusal="unlisted_sender"))
    if not is_vouched_for(mail.raw, server):
        return Letter(replace(post, refusal="forged_sender"))
    if not mail.is_whole:
        return Letter(replace(post, refusal="too_large"))
    message = BytesParser(policy=policy.default).parsebytes(mail.raw)
    head = BytesHeaderParser().parsebytes(mail.raw)  # the strict parser raises on some sloppy headers
    named = [
        pair for name in _RECIPIENT_HEADERS for f in head.get_all(name, []) for pair in getaddresses([str(f)])
    ]
    recipients = tuple(pair for pair in (*named, ("", user)) if "@" in pair[1] and pair[1].lower() != sender)
    body, attachments = _contents(message)
    subject = str(message.get("Subject", ""))
    key = (
        f"{mark(sender, str(head.get('Message-ID', '')).strip() or (subject, str(head['Date']), body)):014x}"
    )
    domain = sender.rpartition("@")[2]
    post = replace(
        post,
        key=key,
        url=f"https://{MAIL_HOST}/{domain}/{key}",
        title=" ".join(_blanked(joined(subject), recipients).split()),
        text=without_recipients(body, recipients),
        published=_sent(str(head["Date"]), mail.received),
        domain=domain,
    )
    return Letter(post, tuple(attachments), recipients)


def without_recipients(text: str, recipients: Collection[tuple[str, str]]) -> str:
    """Any link in a mail may name its recipient, so only its host is kept."""
    first_names = {fold(name).split()[0] for name, _ in recipients if name.split()}
    lines = []
    for line in joined(_QUOTED_RECIPIENTS.sub(_unless_news, joined(text))).splitlines():
        plain = fold(LINK.sub("", line))
        is_footer = len(plain) < _LONGEST_FOOTER_CHARS and _FOOTER.search(plain) and _OF_MAIL.search(plain)
        is_greeting = _GREETING.fullmatch(plain) and first_names.intersection(re.findall(r"\w+", plain))
        if not (is_footer or is_greeting):
            lines.append(_blanked(line, recipients))
    return "\n".join(lines)


def _unless_news(quoted: re.Match[str]) -> str:
    return "" if "@" in quoted[0] else quoted[0]


def _blanked(text: str, recipients: Collection[tuple[str, str]]) -> str:
    text = _ANY_LINK.sub(lambda link: f"[link: {_domain(link[0])}]", re.sub(r"mailto:\S+", "", text))
    for _, address in recipients:
        text = re.sub(re.escape(address), "[destinatário]", text, flags=re.IGNORECASE)
    return text


def _domain(link: str) -> str:
    return re.split(r"[/?#]", link.split("://", 1)[-1])[0].rpartition("@")[2][:80]


def _contents(message: EmailMessage) -> tuple[str, list[Attachment]]:
    texts, attachments, waiting = [], [], [message]
    while waiting:
        part = waiting.pop(0)
        kind, name = part.get_content_type(), part.get_filename()
        if kind == "multipart/alternative" and part.is_multipart():
            # The plain one is often just a line that says to open the other.
            choices = [_contents(cast(EmailMessage, each)) for each in part.iter_parts()]
            texts.append(max((text for text, _ in choices), key=_wordiness, default=""))
            attachments += [attachment for _, found in choices for attachment in found]
        elif part.is_multipart():
            waiting[:0] = cast(list[EmailMessage], part.get_payload())
        elif kind in ("text/plain", "text/html"):
            texts.append(_text(part))
        elif not kind.startswith(("image/", "audio/", "video/")) and "signature" not in kind:
            attachments.append(Attachment(joined(name or "sem nome")[:120], _bytes(part)))
    return joined(*texts), attachments


def _wordiness(text: str) -> int:
    return len(LINK.sub("", text))


def _text(part: EmailMessage) -> str:
    data = _bytes(part)
    text = decode(data[:_MAX_BODY_BYTES], part.get_content_charset())
    if part.get_content_type() == "text/html":
        text = read_html(text)[0]
    else:  # a line that was wrapped at the margin goes on in the next
        text = re.sub(r"(?m)^(.{55,78}[^\s.!?:]) ?\r?\n(?=\S)(?![>*]* ?\w+:)", r"\1 ", text)
    return text if len(data) <= _MAX_BODY_BYTES else f"{text}\n[Texto cortado por ser longo demais]"


def _bytes(part: EmailMessage) -> bytes:
    return cast("bytes | None", part.get_payload(decode=True)) or b""


def _sent(header: str, received: datetime) -> datetime:
    with suppress(ValueError, OverflowError):
        sent = parsedate_to_datetime(header)
        if timedelta(0) <= received - (sent := sent.replace(tzinfo=sent.tzinfo or UTC)) < _LONGEST_TRIP:
            return sent
    return received
