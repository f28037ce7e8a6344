"""news-please's sitelist.hjson."""

from __future__ import annotations

import re
from collections.abc import Iterator

import hjson

from atalaia.archive.sitelists.site import Site
from atalaia.config.text import ConfigError
from ir.errors import InputError


def read_sitelist(text: str, name: str) -> Iterator[Site]:
    try:
        content = hjson.loads(text)
    except hjson.HjsonDecodeError as error:
        raise ConfigError(name, error.lineno, f"this is not Hjson ({error.msg})") from error
    except (RecursionError, IndexError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is not Hjson: it is cut short, or nested too deeply") from error
    entries = _lowered(content).get("base_urls") if isinstance(content, dict) else content
    if not isinstance(entries, list):
        raise InputError(f"{name} has no 'base_urls' list, so it is not a news-please site list")
    for number, entry in enumerate(entries, 1):
        place = f"{name}: site {number}"
        keys = _lowered(entry) if isinstance(entry, dict) else {"url": entry}
        if keys.get("crawler") == "Download":
            yield Site(place, problem="the Download crawler lists single pages, not a portal")
        else:
            yield Site(place, {"url": keys.get("url"), "exclude": _exclusion(keys.get("ignore_regex"))})


def _lowered(mapping: dict[str, object]) -> dict[str, object]:
    return {key.strip().lower(): value for key, value in mapping.items()}


def _exclusion(pattern: object) -> list[str]:
    """news-please skips an address when the pattern matches some text at its start."""
    if not pattern or not isinstance(pattern, str):
        return []
    flags = found[0] if (found := re.match(r"\(\?[aimsx]+\)", pattern)) else ""
    return [f"{flags}^(?:{pattern.removeprefix(flags)})(?<=.)"]
