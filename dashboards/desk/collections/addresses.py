"""Reads an address as people paste it. Whether it may be fetched is for the crawler to decide."""

from __future__ import annotations

import re

from w3lib.url import safe_url_string

from dashboards.desk.collections.errors import CollectionError
from ir.urls import MAX_URL_CHARS, clean_url, host_of, is_web_url

# "exemplo.com:8080" has a port and no scheme.
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|[0-9a-f:.]+")
_WRAPPING = ' \t\r\n\u00a0\u200b\u200e\u200f\ufeff<>"“”'


def read_address(typed: str) -> str:
    """Without credentials, fragment or tracking parameters. Raises CollectionError."""
    text = typed.strip(_WRAPPING)
    if not text:
        raise CollectionError("the address is empty", "Cole o endereço da página.")
    if not _SCHEME.match(text):
        text = f"https://{text.removeprefix('//')}"
    try:
        url = clean_url(safe_url_string(text)) if text.isprintable() and len(text) <= MAX_URL_CHARS else text
    except ValueError:
        url = ""
    if len(url) > MAX_URL_CHARS:
        raise CollectionError(
            f"the address is longer than {MAX_URL_CHARS} characters",
            f"O endereço passa de {MAX_URL_CHARS} caracteres.",
        )
    if not (url.isprintable() and is_web_url(url) and _HOST.fullmatch(host_of(url))):
        raise CollectionError(
            "that is not a web address; it should look like https://example.com/page",
            "Isto não é o endereço de uma página. Use um como https://exemplo.com.br/noticia.",
        )
    return url
