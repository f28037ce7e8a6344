"""A web address as an admin types it."""

from __future__ import annotations

import re
from urllib.parse import quote, unquote, urlsplit

from ir.urls import clean_url, is_web_url

_LOCAL_HOST = re.compile(r"(localhost|\d+\.\d+\.\d+\.\d+|\[[\da-f:]+\])(:\d+)?([/?]|$)", re.IGNORECASE)
_HOST = re.compile(r"localhost|[\da-f:]*:[\da-f:]+|(?!-)[\w-]+(\.[\w-]+)+\.?")


def parse_source_address(text: str) -> str:
    """Also takes a mail folder's. An address that holds a secret is refused without being repeated."""
    if re.search(r"(^|/bot)\d{5,}:[\w-]{20,}", text):
        raise ValueError("this holds a bot's token; list the channel's address, and see docs/sources.md")
    mailbox = re.fullmatch(r"(imaps?)://([^/]+)(/.*)?", text.strip(), re.IGNORECASE)
    if not mailbox:
        return parse_address(text)
    if "@" in text or not is_web_url(f"https://{mailbox[2]}"):
        raise ValueError("write a mail folder like imaps://imap.example/FOLDER, with its login under 'user'")
    return f"{mailbox[1].lower()}://{mailbox[2].lower()}{quote(unquote(mailbox[3] or '/INBOX'))}"


def parse_address(text: str) -> str:
    """The full address. Raises ValueError with the cause and the likely mend."""
    text = text.strip()
    if re.search(r"\s", text):
        raise ValueError(f"the address {text!r} has a space in it; write one address per line, after '- '")
    if stray := re.search(r"""[\\"<>“”]|[,;]$|[,;](?=https?://)""", text):
        raise ValueError(
            f"the address {text!r} has a stray {stray[0]} in it; write it like https://portal.example/"
        )
    if re.match(r"(url|name):", text, re.IGNORECASE):
        raise ValueError(f"put a space after the colon in {text!r}")
    if not re.match(r"https?://[^/]", text, re.IGNORECASE):
        if scheme := re.match(r"[a-z]+(:/+|;?//|:(?!\d))", text, re.IGNORECASE):
            raise ValueError(f"bad scheme {scheme[0]!r} in {text!r}; start it with https:// or http://")
        # A numeric address seldom has a certificate.
        text = ("http://" if _LOCAL_HOST.match(text) else "https://") + text.removeprefix("//")
    if not is_web_url(text) or not _HOST.fullmatch(urlsplit(text).hostname or ""):
        raise ValueError(f"{text!r} is not a web address; write it like https://portal.example/")
    if "@" in urlsplit(text).netloc:
        raise ValueError("an address may not hold a login or an '@'; write it like https://portal.example/")
    return clean_url(text)
