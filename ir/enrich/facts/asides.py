"""Takes out of a report what is not about its own event, so that no reader has to mind it."""

from __future__ import annotations

import re
from dataclasses import replace

from ir.enrich.facts.grammar import follows
from ir.enrich.facts.report import Report, plain
from ir.enrich.facts.scan import scan

BLANK = "_"

_READ_CHARS = 2200  # what comes later is mostly quotes and history
_FULL_STOP = re.compile(r"[.!?:] ")
_LISTED = re.compile(r"(?:\n+(?:[-–•▶➡] ?[^\n]*|[^\n]*[^\n.!”\"](?=\n|$))){0,5}")


def without_furniture(report: Report) -> Report:
    """The start of the report, less the page's captions and its links to other news."""
    body = report.body[:_READ_CHARS]
    kept, position = [], 0
    for hit in scan(plain(body), "furniture"):
        if hit.start < position:
            continue
        line_start = body.rfind("\n", 0, hit.start) + 1
        line_end = body.find("\n", hit.end) % (len(body) + 1)
        if line_end - line_start > int(hit.extra("longest_line")):
            continue
        kept.append(body[position:line_start])
        listed = _LISTED.match(body, line_end) if hit.extra("opens_list") else None
        position = listed.end() if listed else line_end
    return replace(report, body="".join([*kept, body[position:]]).strip())


def own_words(report: Report) -> str:
    """`report.plain` with history, other events, names and figures of speech blanked out."""
    text = report.plain
    for hit in scan(text, "asides"):
        number = report.sentence_at(hit.start)
        start, end = report.sentences[number]
        reach = hit.extra("reach")
        if reach == "phrase":
            start, end = hit.start, hit.end
        elif reach == "rest_of_sentence":
            stop = _FULL_STOP.search(text, hit.end, end)  # a message starts no sentence with a capital
            start, end = hit.start, stop.start() if stop else end
        elif number <= 1 or follows("of_this_event", text, start):
            continue  # the headline and the first sentence are the event, whatever else they say
        elif reach == "rest_of_text":
            end = len(text)
        text = text[:start] + re.sub(r"[^\n.]", BLANK, text[start:end]) + text[end:]
    return text
