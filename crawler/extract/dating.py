"""Weighs every statement of when a story was published."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import repeat
from typing import NamedTuple
from urllib.parse import urlsplit

from crawler.extract.date_text import Moment, Role, is_dateline, read_dates, read_stamp
from crawler.extract.hints import Hint
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.records import DateSource, PageContext
from crawler.extract.surroundings import Surroundings

_PUBLISHED_METAS = (
    "article:published_time", "og:article:published_time", "og:published_time", "article:published",
    "datepublished", "article:published_date", "published_time", "publish_date", "publish-date", "publishdate",
    "pubdate", "og:pubdate", "parsely-pub-date", "sailthru.date", "cxenseparse:recs:publishtime",
    "dc.date.issued", "dcterms.issued", "dc.date.created", "dcterms.created", "datecreated",
)  # fmt: skip
# Many sites fill these with the time of the request, or of the site's launch.
_VAGUE_METAS = ("dc.date", "dcterms.date", "date")
_UPDATED_METAS = ("article:modified_time", "og:updated_time", "datemodified")
_URL_DAY = re.compile(
    r"[/_-]((?:19|20)\d\d([/-])(?:\d\d|[a-z]{3})\2\d\d?)(?=/|-[a-z]|$)|/(\d\d([/-])\d\d\4(?:19|20)\d\d)/"
    r"|/(20\d{6})/"
)
_TIME_ALONE = re.compile(r"^(?:(?:Postado|Publicad[oa]|Por)\b.{0,60})?\b[àa]s (2[0-3]|[01]?\d)[:h]([0-5]\d)")
_LABELLED_OPENING = re.compile(
    r"(?:Publicad|Postad)[oa] (?:em|dia)?:? ?\d\d?/\d\d?/\d{2,4}[\d :,hàs-]*(?=[A-Z|]|$)"
)
_OPENING_DATE = re.compile(r"[(\[]?\d\d?[/.]\d\d?[/.]\d{2,4}[\d\s:hàs-]{0,12}?\s?(?:[)\]]|[-–—|] )")
# Clocks drift. Anything later is a wrong zone or an announcement.
_FUTURE_SLACK = timedelta(minutes=20)
_MAX_ELEMENTS = 500
_SAME = timedelta(seconds=90)


class Dated(NamedTuple):
    moment: Moment
    source: DateSource


def find_date(page: Reading, around: Surroundings, embedded: object = None) -> Dated | None:
    context = page.context
    stated = [d for d in _stated(page, around, embedded) if _is_past(d.moment, context)]
    shown = [
        d for d in map(_day_if_ahead, _shown(page, around), repeat(context)) if _is_past(d.moment, context)
    ]
    feed = _from_feed(context)
    url = _from_url(page.url, context)

    machine = [d for d in stated if d.moment.role != "updated"]
    human = [d for d in shown if d.moment.role != "updated"]
    exact = next((d for d in human if d.moment.has_year and not d.moment.is_relative), None)
    best = _reconcile(machine, exact, [d.moment for d in shown], context)
    if best:
        finer = (d for d in (*machine, *human, feed) if d and _refines(d.moment, best.moment, context))
        return next(finer, None) or _with_time_nearby(best, around, context)
    if feed:
        return feed
    updated = [d for d in (*shown, *stated) if d.moment.role == "updated"]
    vague = [d for d in _from_metas(page, _VAGUE_METAS, "unlabelled") if _is_before_fetch(d.moment, context)]
    rest = [*human, *_opening(around, context), *vague, *updated]
    if url:
        return next((d for d in rest if _refines(d.moment, url.moment, context)), url)
    return rest[0] if rest else None


def _reconcile(
    machine: list[Dated], shown: Dated | None, all_shown: list[Moment], context: PageContext
) -> Dated | None:
    if not machine:
        return shown
    for stamp in machine:
        for moment in all_shown:
            if moment.precision != "minute" or moment.is_relative or stamp.moment.precision != "minute":
                continue
            if moment.role == "updated" and shown and shown.moment.precision == "minute":
                continue
            if abs(stamp.moment.when - moment.when) < _SAME:
                return stamp
            if abs(stamp.moment.when.replace(tzinfo=moment.when.tzinfo) - moment.when) < _SAME:
                # Local time marked as UTC. An offset of the Americas, though, was meant.
                is_meant = (
                    timedelta(hours=-5)
                    <= (stamp.moment.when.utcoffset() or timedelta())
                    <= timedelta(hours=-4)
                )
                return stamp if is_meant else Dated(replace(moment, role="published"), "text")
    first = machine[0]
    if shown is None:
        return first
    if shown.moment.precision == "day":
        day = shown.moment.when.date()
        for stamp in machine:
            if day in (stamp.moment.when.astimezone(context.timezone).date(), stamp.moment.when.date()):
                return stamp
    gap = first.moment.when - shown.moment.when
    if first.moment.has_offset and abs(abs(gap) - timedelta(hours=1)) < _SAME:
        return first  # the page shows the time of a neighbouring zone
    if _is_garbled(first.moment, shown.moment):
        return shown
    # When they disagree, the later one is usually the last edit.
    is_credible = shown.moment.role == "published" or abs(gap) < timedelta(days=30)
    is_same_day = first.moment.when.date() == shown.moment.when.date()
    is_request_time = not _is_before_fetch(first.moment, context)
    if (
        is_request_time
        or (is_credible and gap > timedelta())
        or (is_same_day and shown.moment.role == "published")
    ):
        return shown
    return first


def _is_garbled(stamp: Moment, shown: Moment) -> bool:
    """The stamp has the shown day and month swapped, or the zone's offset applied twice."""
    own, other = stamp.when, shown.when
    if own.day != own.month and (own.year, own.day, own.month) == (other.year, other.month, other.day):
        return True
    return stamp.has_offset and abs(own - other - 2 * (other.utcoffset() or timedelta())) < _SAME


def _refines(finer: Moment, coarse: Moment, context: PageContext) -> bool:
    if coarse.precision == "minute" or finer.precision != "minute":
        return False
    return finer.when.astimezone(context.timezone).date() == coarse.when.date()


def _day_if_ahead(shown: Dated, context: PageContext) -> Dated:
    """A server left on UTC shows a time that has not come yet. Its day still holds."""
    if _is_past(shown.moment, context):
        return shown
    midnight = shown.moment.when.replace(hour=0, minute=0, second=0)
    return Dated(replace(shown.moment, when=midnight, precision="day"), shown.source)


def _with_time_nearby(best: Dated, around: Surroundings, context: PageContext) -> Dated:
    """Blogs give the day above the headline and the time alone in the signature."""
    if best.moment.precision == "day" and not best.moment.is_relative:
        own = set(around.story)
        for block in (*around.below, *around.after):
            if block not in own and not is_dateline(block.text) and (match := _TIME_ALONE.search(block.text)):
                when = best.moment.when.replace(hour=int(match[1]), minute=int(match[2]))
                moment = replace(best.moment, when=when, precision="minute")
                return Dated(moment, "text") if _is_past(moment, context) else best
    return best


def _is_past(moment: Moment, context: PageContext) -> bool:
    return moment.when <= context.fetched_at + _FUTURE_SLACK


def _is_before_fetch(moment: Moment, context: PageContext) -> bool:
    return moment.when < context.fetched_at - _SAME


def _stamp(value: object, source: DateSource, context: PageContext, role: Role = "published") -> list[Dated]:
    moment = read_stamp(value, context.timezone, context.fetched_at) if value else None
    return [Dated(replace(moment, role=role), source)] if moment else []


def _from_metas(page: Reading, names: tuple[str, ...], role: Role) -> Iterator[Dated]:
    for name in names:
        yield from _stamp(page.metadata.metas.get(name), "meta", page.context, role)


def _stated(page: Reading, around: Surroundings, embedded: object) -> Iterator[Dated]:
    metadata, context = page.metadata, page.context
    yield from _stamp(metadata.article.get("datePublished"), "json_ld", context)
    yield from _from_metas(page, _PUBLISHED_METAS, "published")
    yield from _stamp(embedded, "embedded", context)
    yield from _from_elements(page, around)
    yield from _stamp(metadata.article.get("dateCreated"), "json_ld", context)
    for entity in metadata.typed("WebPage", "ItemPage", "VideoObject"):
        if entity.get("@type") != "VideoObject" or not around.story:
            yield from _stamp(entity.get("datePublished") or entity.get("uploadDate"), "json_ld", context)
    yield from _stamp(metadata.article.get("dateModified"), "json_ld", context, "updated")
    yield from _from_metas(page, _UPDATED_METAS, "updated")


def _from_elements(page: Reading, around: Surroundings) -> Iterator[Dated]:
    """`<time>`, microdata and microformats, where they belong to the story."""
    nodes = [node for node in page.outline.hinted if node.hints & (Hint.DATE | Hint.UPDATED)][:_MAX_ELEMENTS]
    for lines in (around.below, around.above, around.after):
        indices = {block.index: block for block in lines}
        for node in nodes:
            if (block := indices.get(node.first)) and (value := _machine_value(node)):
                yield from _stamp(value, "time", page.context, _role_of(node, block, page))
    microdata = [n for n in nodes if "datepublished" in (n.element.get("itemprop") or "").lower()]
    own = [node for node in microdata if not page.zone(node) & Hint.ELSEWHERE or _is_in_own_item(node, page)]
    if len({_machine_value(node) for node in own}) == 1:
        yield from _stamp(_machine_value(own[0]) or page.outline.text_of(own[0]), "meta", page.context)


def _is_in_own_item(node: Node, page: Reading) -> bool:
    item = node.parent
    while item is not None and item.element.get("itemscope") is None:
        item = item.parent
    return item is not None and item.depth > 2 and page.holds_headline(item)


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
    before = "".join(page.outline.pieces[max(block.start, node.start - 4) : min(node.end, node.start + 1)])
    return (
        "updated"
        if re.search(r"(?i)(atualiz|modific)\D*(\d[^|]{0,30})?$", before[-80:]) and _is_last_label(before)
        else "published"
    )


def _is_last_label(text: str) -> bool:
    return not re.search(r"(?i)(atualiz|modific).*(publicad|postad)", text[-120:])


def _shown(page: Reading, around: Surroundings) -> Iterator[Dated]:
    context = page.context
    today = context.fetched_at.astimezone(context.timezone).date()
    story = set(around.story)
    for lines in (around.below, around.above, around.after):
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
                    if lines is around.above and _may_be_clock(moment, block, today, page):
                        continue
                    if lines is not around.below and not moment.has_year:
                        continue
                    if zone & Hint.UPDATED and not zone & Hint.DATE:
                        moment = replace(moment, role="updated")
                yield Dated(moment, "relative" if moment.is_relative else "text")


def _may_be_clock(moment: Moment, block: Block, today: date, page: Reading) -> bool:
    if moment.when.date() != today or (moment.is_relative and moment.precision != "day"):
        return False
    is_now = moment.precision == "day" or not _is_before_fetch(moment, page.context)
    return is_now and not page.zone(block.node) & Hint.META and not page.is_in_own_article(block.node)


def _datelines(lines: list[Block], page: Reading) -> Iterator[tuple[str, Block]]:
    """Neighbouring short lines are read as one: label, day, month and time often have an element each."""
    runs: list[list[Block]] = []
    for block in lines:
        if page.zone(block.node) & (Hint.CAPTION | Hint.SUBTITLE) and not page.zone(block.node) & (
            Hint.DATE | Hint.META
        ):
            continue
        last = runs[-1][-1] if runs else None
        is_part = len(block.text) <= 32 and _DATE_PART.search(block.text) is not None
        if is_part and last and last.index == block.index - 1 and _is_open(last) and len(runs[-1]) < 6:
            runs[-1].append(block)
        else:
            runs.append([block])
    for run in runs:
        text = " ".join(block.text for block in run)
        if is_dateline(text):
            yield text, run[-1]
        elif opening := _LABELLED_OPENING.match(text):
            yield opening[0], run[-1]


def _is_open(block: Block) -> bool:
    return len(block.text) <= 60 and _DATE_PART.search(block.text) is not None


_DATE_PART = re.compile(
    r"\d|^(?:jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)\w*\.?$|^(?:[àa]s|[-|•·]|hoje|ontem)$|publicad"
    r"|atualiza|modifica",
    re.IGNORECASE,
)


def _opening(around: Surroundings, context: PageContext) -> list[Dated]:
    """Old sites open the first paragraph with the date and a dash."""
    match = _OPENING_DATE.match(around.story[0].text) if around.story else None
    moments = read_dates(match[0], context.timezone, context.fetched_at) if match else []
    return [Dated(moment, "text") for moment in moments if _is_past(moment, context)]


def _from_feed(context: PageContext) -> Dated | None:
    if context.feed_date is None:
        return None
    when = context.feed_date.replace(tzinfo=context.feed_date.tzinfo or context.timezone)
    local = when.astimezone(context.timezone)
    is_day = (local.hour, local.minute, local.second) == (0, 0, 0)
    moment = Moment(local, "day" if is_day else "minute")
    return Dated(moment, "feed") if _is_past(moment, context) else None


def _from_url(url: str, context: PageContext) -> Dated | None:
    match = _URL_DAY.search(urlsplit(url).path.lower())
    if match is None:
        return None
    text = re.sub(r"(\d{4})[/-]([a-z]{3})[/-](\d+)", r"\3 \2 \1", match[1] or match[3] or match[5])
    return next((d for d in _stamp(text, "url", context) if _is_past(d.moment, context)), None)
