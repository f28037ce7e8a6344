"""What a page's markup says of its scripts, before any is run."""

from __future__ import annotations

import re
from html import unescape

_SCRIPT = re.compile(rb"<script\b(?![^>]{0,300}\btype=[\"']?[\w/+-]{0,30}json)", re.IGNORECASE)
_LOADS_DATA = re.compile(
    rb"\bfetch\(|XMLHttpRequest|\baxios\b|\$\.(?:ajax|get|getJSON|post)\(|\)\.load\(\s*['\"]|\bhx-get="
)
_SCRIPT_FILE = re.compile(rb"<script\b[^>]{0,300}?\bsrc=[\"']?([^\"'\s>]{1,300})", re.IGNORECASE)
_WIDGET = re.compile(
    rb"google|gtag|facebook|analytics|doubleclick|twitter|cloudflareinsights|/ads", re.IGNORECASE
)
# They hold the means to load data, whether or not the site uses them.
_LIBRARY = re.compile(r"jquery|bootstrap|polyfill|modernizr|/wp-includes/|/plugins/", re.IGNORECASE)
_EMPTY_BOX = re.compile(
    rb"<(div|main|section|article|ul|ol|tbody|[a-z]{1,20}-[a-z-]{1,30})\b[^<>]{0,300}>\s*</\1>", re.IGNORECASE
)
# Where the common frameworks draw, and what they show until then.
_PLACEHOLDER = re.compile(
    rb"<div\b[^<>]{0,300}?\bid=[\"']?(?:root|app|q-app|_+(?:next|nuxt|gatsby))(?![\w-])"
    rb"[^<>]{0,300}>\s*</div>"
    rb"|<(main|app-root)\b[^<>]{0,300}>\s*</\1>|>\s*(?:carregando|aguarde|loading)\b|>\s*\{\{",
    re.IGNORECASE,
)
_PLAYER = re.compile(
    rb"<(?:video|audio|embed)\b|<iframe\b[^>]{0,300}(?:youtu|vimeo|video|player|embed)", re.IGNORECASE
)
_HASH_ROUTE = re.compile(rb"<a\b[^<>]{0,300}?\bhref=\"[^\"#]{0,200}#!?/\w")


def has_scripts(body: bytes) -> bool:
    return bool(_SCRIPT.search(body))


def loads_data(page_or_script: bytes) -> bool:
    return bool(_LOADS_DATA.search(page_or_script))


def programs(body: bytes) -> list[str]:
    """The addresses, as written, of the scripts that the site's own authors are likely to have written."""
    addresses = (unescape(address.decode(errors="replace")) for address in _script_files(body))
    return [address for address in addresses if not _LIBRARY.search(address)]


def is_unfilled(body: bytes) -> bool:
    """It shows a place that its scripts are to fill."""
    if loads_data(body):
        return bool(_EMPTY_BOX.search(body) or _PLACEHOLDER.search(body))
    return bool(_script_files(body) and _PLACEHOLDER.search(body))


def waits_for_scripts(body: bytes) -> bool:
    """A weaker sign than `is_unfilled`, since many plain pages have a script and an empty box."""
    return loads_data(body) or is_unfilled(body) or bool(_script_files(body) and _EMPTY_BOX.search(body))


def has_player(body: bytes) -> bool:
    """A story that is only a video has no text, whatever is run."""
    return bool(_PLAYER.search(body))


def routes_by_fragment(rendered: bytes) -> bool:
    return bool(_HASH_ROUTE.search(rendered))


def _script_files(body: bytes) -> list[bytes]:
    return [address for address in _SCRIPT_FILE.findall(body) if not _WIDGET.search(address)]
