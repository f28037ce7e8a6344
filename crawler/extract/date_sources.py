"""Every place where a page, its feed or its address states a date."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlsplit

from crawler.extract.authors import is_byline
from crawler.extract.date_text import (
    OPENING_DATE,
    Moment,
    Role,
    is_dateline,
    is_only_a_date,
    read_dates,
    read_stamp,
)
from crawler.extract.hints import Hint
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.records import DateSource, PageContext
from crawler.extract.surroundings import Surroundings, common_ancestor, far_datelines
from crawler.extract.tables import Tables

_MAX_ELEMENTS, _MAX_TOOLTIPS = 500, 10
_PAGE_ITEM_DEPTH = 2  # microdata on <html> or <body> describes the page, and holds every card too
_LABEL_PIECES, _LABEL_REACH, _EARLIER_LABEL_REACH = 4, 80, 120  # how far before a <time> its label may be
_BOX_OPENING_BLOCKS = 3  # a kicker and a breadcrumb may come before the date
# A date spread over elements: the longest part, the longest line that one may continue, and the most parts.
_MAX_PART_CHARS, _MAX_OPEN_CHARS, _MAX_PARTS = 32, 60, 6

_TABLES = Tables(__name__)
_PUBLISHED_METAS, _UPDATED_METAS = _TABLES.words("published"), _TABLES.words("updated")
VAGUE_METAS = _TABLES.words("vague")
_URL_DAY = _TABLES.pattern("url_day")
_SCRIPT_DATE = _TABLES.pattern("script_date")
_LABELLED_OPENING = _TABLES.pattern("labelled_opening")
# Clocks drift. Anything later is a wrong zone or an announcement.
_FUTURE_SLACK = timedelta(minutes=20)
_RELATIVE = re.compile(r"\b[Hh]á |atrás")
SAME_MINUTE = timedelta(seconds=90)  # a page shows no seconds, and may round them
_DATE_PART = _TABLES.pattern("date_part")


class Dated(NamedTuple):
    moment: Moment
    source: DateSource


def is_past(moment: Moment, context: PageContext) -> bool:
    return moment.when <= context.fetched_at + _FUTURE_SLACK


def is_before_fetch(moment: Moment, context: PageContext) -> bool:
    return moment.when < context.fetched_at - SAME_MINUTE


def _stamp(value: object, source: DateSource, context: PageContext, role: Role = "published") -> list[Dated]:
    moment = read_stamp(value, context.timezone, context.fetched_at) if value else None
    return [Dated(replace(moment, role=role), source)] if moment else []


def meta_dates(page: Reading, names: tuple[str, ...], role: Role) -> Iterator[Dated]:
    for name in names:
        yield from _stamp(page.metadata.metas.get(name), "meta", page.context, role)


def stated_dates(page: Reading, around: Surroundings, embedded: object) -> Iterator[Dated]:
    metadata, context = page.metadata, page.context
    yield from _stamp(metadata.article.get("datePublished"), "json_ld", context)
    yield from meta_dates(page, _PUBLISHED_METAS, "published")
    yield from _stamp(embedded, "embedded", context)
    yield from _from_elements(page, around)
    yield from _stamp(metadata.article.get("dateCreated"), "json_ld", context)
    for entity in metadata.typed("WebPage", "ItemPage", "VideoObject"):
        if entity.get("@type") != "VideoObject" or not around.story:
            yield from _stamp(entity.get("datePublished") or entity.get("uploadDate"), "json_ld", context)
    yield from _stamp(metadata.article.get("dateModified"), "json_ld", context, "updated")
    yield from meta_dates(page, _UPDATED_METAS, "updated")


def _from_elements(page: Reading, around: Surroundings) -> Iterator[Dated]:
    """`<time>`, microdata and microformats, where they belong to the story."""
    nodes = [node for node in page.outline.hinted if node.hints & (Hint.DATE | Hint.UPDATED)][:_MAX_ELEMENTS]
    for lines in (around.below, around.above, around.after):
        indices = {block.index: block for block in lines}
        for node in nodes:
            if (block := indices.get(node.first)) and (value := _machine_value(node)):
                yield from _stamp(value, "time", page.context, _role_of(node, block, page))
    for node in nodes:  # left empty, for a script to fill
        if (
            node.start == node.end
            and node.first in around.gap
            and node.tag == "time"
            and not page.zone(node) & Hint.ELSEWHERE
        ):
            yield from _stamp(_machine_value(node), "time", page.context)
    for block in (*around.below, *around.above):  # "há 2 dias", with the date as its tooltip
        if _RELATIVE.search(block.text) and is_dateline(block.text) and "tualiz" not in block.text:
            elements = block.node.element.iter("span", "a", "abbr", "small", "div", "p")
            for element in islice(elements, _MAX_TOOLTIPS):
                yield from _stamp(element.get("title"), "time", page.context)
    microdata = [n for n in nodes if "datepublished" in (n.element.get("itemprop") or "").lower()]
    own = [node for node in microdata if not page.zone(node) & Hint.ELSEWHERE or _is_in_own_item(node, page)]
    if len({_machine_value(node) for node in own}) == 1:
        yield from _stamp(_machine_value(own[0]) or page.outline.text_of(own[0]), "meta", page.context)


def _is_in_own_item(node: Node, page: Reading) -> bool:
    item = next((n for n in node.upwards() if n is not node and n.element.get("itemscope") is not None), None)
    return item is not None and item.depth > _PAGE_ITEM_DEPTH and page.holds_headline(item)


def _machine_value(node: Node) -> str | None:
    get = node.element.get
    return get("datetime") or get("content") or get("data-date") or get("data-timestamp") or get("title")


def _role_of(node: Node, block: Block, page: Reading) -> Role:
    names = f"{node.element.get('class')} {node.element.get('itemprop')}".lower()
    if "publish" in names or "entry-date" in names:
        return "published"
    # Themes mark their only date "updated" to satisfy hAtom, so it still serves as a last resort.
    if page.zone(node) & Hint.UPDATED:
        return "updated"
    pieces = slice(max(block.start, node.start - _LABEL_PIECES), min(node.end, node.start + 1))
    before = "".join(page.outline.pieces[pieces])
    is_update = re.search(r"(?i)(atualiz|modific)\D*(\d[^|]{0,30})?$", before[-_LABEL_REACH:])
    is_overruled = re.search(r"(?i)(atualiz|modific).*(publicad|postad)", before[-_EARLIER_LABEL_REACH:])
    return "updated" if is_update and not is_overruled else "published"


def shown_dates(page: Reading, around: Surroundings) -> Iterator[Dated]:
    context = page.context
    today = context.fetched_at.astimezone(context.timezone).date()
    story = set(around.story)
    for lines in (around.below, around.above, around.after):
        is_at_top = lines is around.above or (lines is around.below and not around.heading)
        for text, block in _datelines(lines, page):
            zone = page.zone(block.node)
            for moment in read_dates(text, context.timezone, context.fetched_at):
                is_labelled = moment.role in ("published", "updated")
                if moment.role == "mentioned" and not zone & (Hint.DATE | Hint.META):
                    continue
                if not is_labelled:
                    if block in story and not (
                        lines is around.below and block is around.story[0] and text[0].isdigit()
                    ):
                        continue
                    if is_at_top and _may_be_clock(moment, block, today, page):
                        continue
                    if (
                        lines is not around.below
                        and not moment.has_year
                        and (lines is around.above or moment.precision != "minute")
                    ):
                        continue
                    if zone & Hint.UPDATED and not zone & Hint.DATE:
                        moment = replace(moment, role="updated")
                yield Dated(moment, "relative" if moment.is_relative else "text")


def dates_of_today(page: Reading, around: Surroundings) -> Iterator[Dated]:
    """Today's date above the headline is the site's clock, unless it opens the story's own box.

    Even there, one that starts with the weekday or a town needs a date's or a heading's markup.
    """
    if not around.story:
        return
    for text, block in _datelines(around.above, page):
        box = common_ancestor(block, around.story[0])
        is_marked = block.node.heading or page.zone(block.node) & Hint.DATE
        if (
            box.first > 0
            and block.index - box.first <= _BOX_OPENING_BLOCKS
            and (is_marked or text[0].isdigit())
        ):
            moments = read_dates(text, page.context.timezone, page.context.fetched_at)
            own = (m for m in moments if m.role == "unlabelled" and m.has_year and is_past(m, page.context))
            yield from (Dated(moment, "text") for moment in own)


def _may_be_clock(moment: Moment, block: Block, today: date, page: Reading) -> bool:
    if moment.when.date() != today or (moment.is_relative and moment.precision != "day"):
        return False
    is_now = moment.precision == "day" or not is_before_fetch(moment, page.context)
    return is_now and not page.zone(block.node) & Hint.META and not page.is_in_own_article(block.node)


def _datelines(lines: list[Block], page: Reading) -> Iterator[tuple[str, Block]]:
    """Neighbouring short lines are read as one: label, day, month and time often have an element each."""
    runs: list[list[Block]] = []
    for block in lines:
        if _describes_something_else(block, page):
            continue
        last = runs[-1][-1] if runs else None
        is_open = last and last.index == block.index - 1 and _is_part(last, _MAX_OPEN_CHARS)
        if is_open and _is_part(block, _MAX_PART_CHARS) and len(runs[-1]) < _MAX_PARTS:
            runs[-1].append(block)
        else:
            runs.append([block])
    for run in runs:
        text = " ".join(block.text for block in run)
        if is_dateline(text):
            yield text, run[-1]
        elif opening := _LABELLED_OPENING.match(text):
            yield opening[0], run[-1]


def _describes_something_else(block: Block, page: Reading) -> bool:
    """A caption or a subtitle. Some sites give those classes to the line of details, though."""
    zone = page.zone(block.node)
    if not zone & (Hint.CAPTION | Hint.SUBTITLE) or zone & (Hint.DATE | Hint.META):
        return False
    return block.box.tag == "figcaption" or not (is_only_a_date(block.text) or is_byline(block.text))


def _is_part(block: Block, max_chars: int) -> bool:
    return len(block.text) <= max_chars and _DATE_PART.search(block.text) is not None


def opening_dates(around: Surroundings, context: PageContext) -> list[Dated]:
    """Old sites open the headline or the first paragraph with the date. Others put it in the heading."""
    first = around.story[0].text if around.story else ""
    match = OPENING_DATE.match(around.heading) or OPENING_DATE.match(first) or _LABELLED_OPENING.match(first)
    text = match[0] if match else around.beside_heading if is_only_a_date(around.beside_heading) else ""
    moments = read_dates(text, context.timezone, context.fetched_at)
    return [Dated(moment, "text") for moment in moments if is_past(moment, context)]


def stray_dates(page: Reading, around: Surroundings) -> Iterator[Dated]:
    """A date of publication that only a script or a far line gives. If there are several, none is sure."""
    context = page.context
    scripts = (text for script in page.metadata.scripts if "publi" in (text := (script.text or "").lower()))
    values = {value.replace("\\", "").upper() for text in scripts for value in _SCRIPT_DATE.findall(text)}
    scripted = [d for value in sorted(values)[:_MAX_ELEMENTS] for d in _stamp(value, "embedded", context)]
    far = far_datelines(page, around.story)
    lines = (read_dates(text, context.timezone, context.fetched_at) for text in far)
    shown = [Dated(moments[0], "text") for moments in lines if moments and moments[0].has_year]
    for dates in (scripted, shown):
        if len({d.moment.when.astimezone(context.timezone).date() for d in dates}) == 1:
            best = max(dates, key=lambda d: d.moment.precision == "minute")
            yield from [best] if is_before_fetch(best.moment, context) else []


def feed_date(context: PageContext) -> Dated | None:
    if context.feed_date is None:
        return None
    when = context.feed_date.replace(tzinfo=context.feed_date.tzinfo or context.timezone)
    local = when.astimezone(context.timezone)
    is_day = (local.hour, local.minute, local.second) == (0, 0, 0)
    moment = Moment(local, "day" if is_day else "minute")
    return Dated(moment, "feed") if is_past(moment, context) else None


def url_date(url: str, context: PageContext) -> Dated | None:
    match = _URL_DAY.search(urlsplit(url).path.lower())
    if match is None:
        return None
    text = re.sub(r"(\d{4})[/-]([a-z]{3})[/-](\d+)", r"\3 \2 \1", match[1] or match[3] or match[5])
    return next((d for d in _stamp(text, "url", context) if is_past(d.moment, context)), None)
