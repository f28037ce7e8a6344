"""A live blog's updates: a run of boxes after the opening text, each headed by its time."""

from __future__ import annotations

import re
from collections import defaultdict

from crawler.extract.boilerplate import Line, classify_line
from crawler.extract.date_text import is_only_a_date
from crawler.extract.hints import Hint
from crawler.extract.measures import LABEL_CHARS, Prose
from crawler.extract.neighbours import is_teaser_heading
from crawler.extract.outline import Block, Node
from crawler.extract.reading import Reading
from crawler.extract.tables import Tables

_FIRST_WITHIN_BLOCKS = 12  # of the story's end: buttons and a label may come between
_MAX_DEPTH = 6  # from an update's box to its time
_LIST_DEPTH = 3  # the update, its list and the list's wrapper
_OPENING_BLOCKS = 2  # the time may follow the update's heading
_CLOCK = re.compile(r"\b(\d\d?)[h:](\d\d)")
_BARE_CLOCK = re.compile(r"\W*(?:às )?\d\d?[h:]\d\d(?:min|h)?\W*")
_LIVE_BOX = Tables(__name__).pattern("live_box")


def live_updates(page: Reading, start: int, story_end: int) -> list[Node]:
    runs: dict[Node | None, dict[Node, Block]] = defaultdict(dict)
    for block in page.blocks[start:]:
        if not runs and block.index > story_end + _FIRST_WITHIN_BLOCKS:
            break
        if is_time(block) and (box := _update_box(block, page)):
            runs[box.parent].setdefault(box, block)
    near = (run for run in runs.values() if next(iter(run)).first <= story_end + _FIRST_WITHIN_BLOCKS)
    return next((list(run) for run in near if len(run) > 1 and _is_live(run, page)), [])


def is_time(block: Block) -> bool:
    text = block.text
    is_short = len(text) < LABEL_CHARS and any(map(str.isdigit, text))
    return is_short and (_BARE_CLOCK.fullmatch(text) is not None or is_only_a_date(text))


def _update_box(time: Block, page: Reading) -> Node | None:
    """Unless it is a comment, or another story's card."""
    boxes = (n for n in time.box.upwards(_MAX_DEPTH) if page.prose_in(n.first, n.last) > Prose.SCRAP)
    box = next(boxes, None)
    if box is None or page.holds_headline(box) or time.index >= box.first + _OPENING_BLOCKS:
        return None
    box = [node for node in box.upwards(_MAX_DEPTH) if node.size == box.size][-1]
    is_card = any(map(is_teaser_heading, page.after(box.first - 1, min(box.size, _OPENING_BLOCKS + 1))))
    return None if is_card or page.zone(box) & Hint.ELSEWHERE else box


def _is_live(run: dict[Node, Block], page: Reading) -> bool:
    """The markup says so; or bare times lead, the newest first, as they do not in a radio's schedule."""
    first = next(iter(run))
    if any(
        classify_line(b.text, False) in (Line.COMMENTS, Line.POINTER) for b in page.before(first.first, 1)
    ):
        return False
    names = " ".join(f"{n.element.get('class')} {n.element.get('id')}" for n in first.upwards(_LIST_DEPTH))
    if _LIVE_BOX.search(names) or any(page.metadata.typed("LiveBlogPosting")):
        return True
    leading = (b.text for box, b in run.items() if b.index == box.first and _BARE_CLOCK.fullmatch(b.text))
    clocks = [(int(hour), int(minute)) for text in leading for hour, minute in _CLOCK.findall(text)]
    return len(clocks) == len(run) and clocks[0] > clocks[1]
