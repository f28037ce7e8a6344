"""Pages that say what they are: by their address, their heading or their publishing system's marks."""

from __future__ import annotations

import re
from urllib.parse import unquote, urlsplit

from crawler.extract.links import has_slug
from crawler.extract.records import Reason
from crawler.extract.tables import Tables
from crawler.extract.wording import key

_MAX_HEADING_CHARS, _SAMPLE_CHARS = 200, 1500
_OWN_VOICE_TIMES = 3  # a reporter may say "nossa equipe" once or twice
_LEGAL_SIGNS, _LEGAL_SIGNS_ON_SUBJECT = 4, 2  # different ones

_TABLES = Tables(__name__)
_MISSING = _TABLES.pattern("missing")
_BLOCKED = _TABLES.pattern("blocked")
_INSTITUTIONAL = _TABLES.pattern("institutional")
# "História" and "Institucional" may be sections, and a site map lists stories.
_NEVER_NEWS = re.compile(
    "|".join(
        ["expediente|quem somos"]
        + [_TABLES.pattern("institutional", row).pattern for row in ("contact", "commercial", "legal")]
    )
)
_APOLOGY = _TABLES.pattern("apology")
_LISTING_HEADING = _TABLES.pattern("listing_heading")
_LISTING_PATH = _TABLES.pattern("listing_path")
_LISTING_QUERY = _TABLES.pattern("listing_query")
_LISTING_CLASSES = frozenset(_TABLES.words("listing_classes"))
_STORY_CLASSES = frozenset(_TABLES.words("story_classes"))
_OWN_VOICE = _TABLES.pattern("own_voice")
_LEGAL_SUBJECT, _LEGAL_VOICE = _TABLES.pattern("legal_subject"), _TABLES.pattern("legal_voice")
_SOUGHT_IN_VAIN, _WAY_OUT = _TABLES.pattern("sought_in_vain"), _TABLES.pattern("way_out")
_QUOTED = re.compile(r'["“][^"”]*["”]|^[—–-].*', re.MULTILINE)
_STORY_QUERY = _TABLES.pattern("story_query")
_FRONT_PATH = re.compile(r"/?(?:(?:index|home|default|inicio|capa)(?:\.\w+)?/?)?")


def kind_by_heading(heading: str) -> Reason | None:
    words = key(heading[:_MAX_HEADING_CHARS])
    if _MISSING.fullmatch(words):
        return "soft_404"
    if _BLOCKED.fullmatch(words):
        return "blocked"
    if _INSTITUTIONAL.fullmatch(words):
        return "institutional"
    return "listing" if _LISTING_HEADING.match(heading) else None


def is_about_the_site(url: str, anchor: str) -> bool:
    """For a link, when both its address and its anchor name a page that never lists news."""
    return (
        bool(_NEVER_NEWS.fullmatch(key(anchor[:_MAX_HEADING_CHARS])))
        and kind_by_address(url) == "institutional"
    )


def kind_by_tone(heading: str) -> Reason | None:
    """An apology, or the site speaking of itself. Too weak a sign to use on a dated page."""
    words = key(heading[:_MAX_HEADING_CHARS])
    if _APOLOGY.search(words):
        return "soft_404"
    return "institutional" if _OWN_VOICE.search(words) and not re.search("[\"“‘']", heading) else None


def kind_by_classes(classes: frozenset[str]) -> Reason | None:
    """The classes that WordPress, Drupal, Joomla, Plone and Blogger put on `<body>`."""
    if "error404" in classes:
        return "soft_404"
    if is_marked_as_story(classes):
        return None
    if classes & _LISTING_CLASSES or {"home", "blog"} <= classes or {"blog", "paged"} <= classes:
        return "listing"
    is_page = any(name.startswith("page-id-") for name in classes)
    if is_page and "home" in classes:
        return "listing"
    return (
        "institutional"
        if is_page or classes & {"node-type-page", "page-node-type-page", "attachment"}
        else None
    )


def is_marked_as_story(classes: frozenset[str]) -> bool:
    return bool(classes & _STORY_CLASSES) and "attachment" not in classes


def _names_a_story(query: str) -> bool:
    """As in `?cat=12&id=991`. Joomla's `view=category&id=8` numbers the category."""
    return _STORY_QUERY.search(query) is not None and not re.search("view=(?:category|featured)", query)


def speaks_of_itself(text: str) -> bool:
    """The first person plural, again and again, outside quotations."""
    return len(_OWN_VOICE.findall(key(_QUOTED.sub("", text[:_SAMPLE_CHARS])))) >= _OWN_VOICE_TIMES


def is_legal_notice(heading: str, url: str, text: str) -> bool:
    """Told by its own voice, since news is written about privacy too. A date is no sign: notices have one."""
    sample = key(_QUOTED.sub("", text[:_SAMPLE_CHARS]))
    signs = len(set(_LEGAL_VOICE.findall(sample)))
    if signs >= _LEGAL_SIGNS and _LEGAL_SUBJECT.search(sample):
        return True
    return signs >= _LEGAL_SIGNS_ON_SUBJECT and bool(_LEGAL_SUBJECT.search(key(f"{heading} {url}")))


def says_it_is_missing(text: str) -> bool:
    opening = re.split(r"[.!\n]", text)[0]
    return kind_by_heading(opening) == "soft_404" or bool(_SOUGHT_IN_VAIN.search(key(_QUOTED.sub("", text))))


def offers_a_way_out(text: str) -> bool:
    return bool(_WAY_OUT.search(key(_QUOTED.sub("", text))))


def kind_by_address(url: str) -> Reason | None:
    if not url:
        return None
    parts = urlsplit(url)
    path = unquote(parts.path).lower()
    if (not parts.query and _FRONT_PATH.fullmatch(path)) or _LISTING_PATH.search(path):
        return "listing"
    if _LISTING_QUERY.search(parts.query) and not (_names_a_story(parts.query) or has_slug(path)):
        return "listing"
    if re.fullmatch(r"/p/[\w-]+\.html", path):  # Blogger keeps its fixed pages there
        return "institutional"
    last = re.sub(r"\.\w{2,5}$", "", path.rstrip("/").rpartition("/")[2])
    return "institutional" if not parts.query and _INSTITUTIONAL.fullmatch(key(last)) else None
