"""What a page's markup says of its scripts, before any is run."""

from __future__ import annotations

import re

_SCRIPT = re.compile(rb"<script\b(?![^>]{0,300}json)", re.IGNORECASE)
_LOADS_DATA = re.compile(
    rb"\bfetch\(|XMLHttpRequest|\baxios\b|\$\.(?:ajax|get|getJSON|post)\(|\)\.load\(\s*['\"]|\bhx-get="
)
_SCRIPT_FILE = re.compile(rb"<script\b[^>]{0,300}?\bsrc=[\"']?([^\"'\s>]{1,300})", re.IGNORECASE)
_WIDGET = re.compile(
    rb"google|gtag|facebook|analytics|doubleclick|twitter|cloudflareinsights|/ads", re.IGNORECASE
)
_EMPTY_BOX = re.compile(
    rb"<(div|main|section|article|ul|ol|tbody|[a-z]{1,20}-[a-z-]{1,30})\b[^<>]{0,300}>\s*</\1>"
    rb"|>\s*(?:carregando|aguarde|loading)\b|>\s*\{\{",
    re.IGNORECASE,
)
_PLAYER = re.compile(
    rb"<(?:video|audio|embed)\b|<iframe\b[^>]{0,300}(?:youtu|vimeo|video|player|embed)", re.IGNORECASE
)


def has_scripts(body: bytes) -> bool:
    return bool(_SCRIPT.search(body))


def waits_for_scripts(body: bytes) -> bool:
    """It asks for data, or has both a program and a box for it to fill."""
    has_program = any(not _WIDGET.search(address) for address in _SCRIPT_FILE.findall(body))
    return bool(_LOADS_DATA.search(body) or (has_program and _EMPTY_BOX.search(body)))


def has_player(body: bytes) -> bool:
    """A story that is only a video has no text, whatever is run."""
    return bool(_PLAYER.search(body))
