"""An article's address without the parts that vary between visits, and the id that follows from it."""

from __future__ import annotations

import hashlib
import re
from contextlib import suppress
from urllib.parse import urlsplit, urlunsplit

import idna
from w3lib.url import canonicalize_url, safe_url_string

MAX_URL_CHARS = 2048
_DEFAULT_PORTS = {"http": 80, "https": 443}
_TRACKING = re.compile(
    r"utm_\w*|[a-z]{1,3}clid|[gw]braid|igshid|mibextid|mc_[ce]id|_ga|_gl|ref_src|cmpid|xtor"
    r"|mtm_\w+|__twitter_impression|fb_\w+|_hs\w+|srsltid|gad_\w+"
    # Named one by one, since pk_ also starts the primary key by which a portal numbers its stories.
    r"|(pk|at)_(campaign\w*|cpn|medium|source|content|kwd|keyword|[cv]id|custom\d|format|link\w*|ptr_\w+)",
    re.IGNORECASE,
)
_SESSION = re.compile(r"\w*sess(ion)?_?id\w*|cfid|cftoken", re.IGNORECASE)
# Under these names some publishing systems put the story's number, so the value decides.
_NOISE_BY_VALUE = re.compile(r"(sid|sess|session|sessao)=\w{16,}|ref=[a-z_.-]*", re.IGNORECASE)
# A headline under `ref` is the story's name, if the rest of the address has no number or slug for one.
_REF_SLUG, _NAMES_A_STORY = re.compile(r"ref=[a-z]+([_-][a-z]+){3,}(\.\w+)?"), re.compile(r"\d|[_-]\w+?[_-]")
_PATH_SESSION = re.compile(r";\w*sess\w*=[^/;]*", re.IGNORECASE)
_OCTET = r"(25[0-5]|(2[0-4]|1\d|[1-9])?\d)"
_PLAIN_HOST = re.compile(
    rf"(([a-z0-9-]+\.)+[a-z]+|({_OCTET}\.){{3}}{_OCTET})(:\d+)?", re.ASCII | re.IGNORECASE
)


def is_web_url(url: str) -> bool:
    """When true, every other function here accepts the address."""
    try:
        parts = urlsplit(url)
        if not (url.isascii() and _PLAIN_HOST.fullmatch(parts.netloc)):
            url_key(url)  # ten times the cost of the rest, so only for the unusual ones
        return (
            parts.scheme in _DEFAULT_PORTS
            and bool(parts.hostname)
            and parts.port != 0
            and len(url) <= MAX_URL_CHARS
            and not re.search(r"\s", parts.netloc)
        )
    except ValueError:
        return False


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def ascii_host(host: str) -> str:
    """As DNS and ids have it, whether it was written with accents, escapes or `xn--`."""
    if not host.isascii() or "%" in host:
        with suppress(ValueError):
            host = host_of(safe_url_string(f"http://{host}/"))
    return host.rstrip(".")


def readable_host(host: str) -> str:
    """As people write it: with its accents, and not as `xn--`."""
    if host.isascii() and "xn--" not in host and "%" not in host:
        return host
    try:
        return idna.decode(ascii_host(host))
    except UnicodeError:
        return host


def host_spellings(host: str) -> list[str]:
    """An article's `source_domain` has an international name as its address does."""
    return list(dict.fromkeys((host, ascii_host(host), readable_host(host))))


def clean_url(url: str) -> str:
    """The same page without credentials, fragment, tracking or session parameters. Still fetchable."""
    parts = urlsplit(url.strip())
    netloc = parts.netloc.rpartition("@")[2].lower().removesuffix(f":{_DEFAULT_PORTS.get(parts.scheme)}")
    pairs = parts.query.split("&")
    query = "&".join(pair for pair in pairs if pair and not _is_noise(pair))
    if "ref=" in parts.query and not _NAMES_A_STORY.search(f"{parts.path}?{query}"):
        query = "&".join(
            pair for pair in pairs if pair and (_REF_SLUG.fullmatch(pair) or not _is_noise(pair))
        )
    return urlunsplit((parts.scheme, netloc, _PATH_SESSION.sub("", parts.path) or "/", query, ""))


def url_key(url: str) -> str:
    """Equal for addresses that differ only in scheme, `www.`, a final slash, escapes or parameter order."""
    parts = urlsplit(canonicalize_url(clean_url(url)))
    key = parts.netloc.removeprefix("www.") + parts.path.rstrip("/")
    return f"{key}?{parts.query}" if parts.query else key


def article_id(url: str) -> str:
    return hashlib.blake2b(url_key(url).encode(), digest_size=12).hexdigest()


def _is_noise(pair: str) -> bool:
    name = pair.partition("=")[0]
    return bool(_TRACKING.fullmatch(name) or _SESSION.fullmatch(name) or _NOISE_BY_VALUE.fullmatch(pair))
