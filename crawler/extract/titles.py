"""A title's own words, without the site's name or a kicker."""

from __future__ import annotations

from crawler.extract.hints import Hint, hints_of
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading, title_parts
from crawler.extract.wording import key, plain, tidy

MAX_TITLE_CHARS = 300
_MIN_HEADLINE_CHARS = 20  # less, before the site's name, is a section
_MAX_HEADING_LINES = 3  # more is a heading that was never closed
_MAX_ACRONYM_CHARS = 3  # "PM" and "PRF" open headlines; a longer word in capitals is a kicker


def stated_titles(page: Reading) -> list[str]:
    """The titles that the metadata and the feed give, best first, without the site's name."""
    metadata = page.metadata
    stated = (
        plain(metadata.article.get("headline")),
        metadata.meta("og:title"),
        plain(page.context.feed_title),
        metadata.meta("twitter:title", "dc.title", "title"),
        metadata.title,
    )
    titles = (_without_site(title[: 2 * MAX_TITLE_CHARS], page) for title in stated if title)
    return [title for title in dict.fromkeys(titles) if title]


def _without_site(title: str, page: Reading) -> str:
    parts = title_parts(title)
    if len(parts) == 1 and page.is_site_name((prefixed := title.partition(": "))[0]):
        return prefixed[2]
    for position, part in enumerate(parts):
        if page.is_site_name(part):
            before, after = parts[:position], parts[position + 1 :]
            # What follows a headline and the site's name is a slogan, however long.
            kept = before if len("".join(before)) >= min(_MIN_HEADLINE_CHARS, len("".join(after))) else after
            return title[title.find(kept[0]) : title.rfind(kept[-1]) + len(kept[-1])] if kept else ""
    return title


def whole_heading(block: Block, page: Reading, stated: set[str]) -> tuple[str, int]:
    """Joins a heading's lines, and leaves out a kicker or subtitle that shares its element."""
    heading = block.box
    while heading.parent is not None and heading.parent.heading:
        heading = heading.parent
    if not heading.heading or heading.first != block.index or heading.size > _MAX_HEADING_LINES:
        return block.text, block.index
    pieces = page.outline.pieces[heading.start : heading.end]
    whole = tidy("".join(pieces))
    if len(whole) > MAX_TITLE_CHARS:
        return block.text, block.index
    if sum(not piece.isspace() for piece in pieces) > 1 and key(whole) not in stated:
        longest = tidy(max(pieces, key=len))
        if key(longest) in stated or _rest_is_marked(heading, whole, longest):
            whole = longest
    return whole, heading.last - 1


def _rest_is_marked(heading: Node, whole: str, longest: str) -> bool:
    for child in heading.element:
        text = tidy("".join(map(str, child.itertext())))
        hints = hints_of(str(child.tag), child.get("class"), None, None)
        is_marked = child.tag == "small" or hints & (Hint.KICKER | Hint.SUBTITLE | Hint.DATE | Hint.HIDDEN)
        is_capitals = len(text) > _MAX_ACRONYM_CHARS and text.isupper() and text[-1].isalpha()
        is_shouted = is_capitals and whole.startswith(text)
        is_marked = is_marked or (is_shouted and longest[0].isupper() and not longest.isupper())
        if is_marked and text != longest and tidy(whole.replace(text, "", 1)) == longest:
            return True
    return False
