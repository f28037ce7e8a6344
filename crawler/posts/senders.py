"""Whom a mail is from, and whether our own mail server vouches for that."""

from __future__ import annotations

import re
from collections.abc import Collection
from email.parser import BytesHeaderParser
from email.utils import getaddresses

_PROOFS = {"dmarc": ("header.from",), "dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom",)}
_PIECE = re.compile(r"\\.|.", re.DOTALL)
# Some mailers give the address as the name too, without quotes, which reads as two senders.
_NAMED_AS_ITSELF = re.compile(r"\s*([^\s<>]+)\s*(<\1>)\s*", re.IGNORECASE)


def listed_sender(raw: bytes, senders: Collection[str]) -> str | None:
    """The first address in From that is listed. In a broken From it is never vouched for, which is told."""
    named = _authors(raw) or re.findall(r"(?<![\w.+-])[\w.+-]+@[\w.-]+", " ".join(_from_fields(raw)).lower())
    return next((a for a in named if a in senders or f"@{a.rpartition('@')[2]}" in senders), None)


def is_vouched_for(raw: bytes, server: str) -> bool:
    """Only the topmost Authentication-Results counts: the sender can write any of those below it."""
    authors = _authors(raw)
    header = str(BytesHeaderParser().parsebytes(raw).get("Authentication-Results", ""))
    named, *results = _bare(header).lower().split(";")
    if len(authors) != 1 or named.split()[:1] != [server.lower()]:
        return False
    domain, is_proven = authors[0].rpartition("@")[2], False
    for result in results:
        pairs = re.findall(r"([\w.]+)\s*=\s*(\S+)", result)
        if pairs[:1] == [("dmarc", "fail")]:
            return False
        if pairs and pairs[0][1] == "pass":
            proven = (
                value.rpartition("@")[2] for name, value in pairs if name in _PROOFS.get(pairs[0][0], ())
            )
            # A parent domain may speak for it. Any looser match would let in a neighbour under gov.br.
            is_proven = is_proven or any(f".{domain}".endswith(f".{each}") and "." in each for each in proven)
    return is_proven


def _from_fields(raw: bytes) -> list[str]:
    return [str(field) for field in BytesHeaderParser().parsebytes(raw).get_all("From", [])]


def _authors(raw: bytes) -> list[str]:
    fields = [named[2] if (named := _NAMED_AS_ITSELF.fullmatch(f)) else f for f in _from_fields(raw)]
    return [address.lower() for _, address in getaddresses(fields) if "@" in address]


def _bare(header: str) -> str:
    """Without comments and quoted strings, where a sender's own words may stand."""
    kept, depth, is_quoted = [], 0, False
    for piece in _PIECE.findall(header):
        if piece == '"' and not depth:
            is_quoted = not is_quoted
        elif piece in "()" and not is_quoted:
            depth = max(0, depth + (1 if piece == "(" else -1))
        elif not depth:
            kept.append(re.sub(r"[^\w.@-]", "_", piece) if is_quoted else piece)
    return "".join(kept)
