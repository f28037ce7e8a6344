"""`atalaia search`: ranked, highlighted results in the terminal, or one JSON line per article."""

from __future__ import annotations

import json
import re
import sys
from dataclasses import replace
from enum import StrEnum
from typing import Annotated
from zoneinfo import ZoneInfo

import typer
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from atalaia.console import console
from atalaia.context import Context
from atalaia.query_notices import tell_unknown_names
from ir.engine import Engine
from ir.errors import InputError
from ir.search import feedback, results
from ir.search.errors import QueryError
from ir.search.highlights import Passage
from ir.search.lookup import find_by_url
from ir.search.query import build_query
from ir.search.request import SearchRequest
from ir.urls import is_web_url

# A portal's text must not drive the terminal.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_POINTER_WIDTH = 70


class Order(StrEnum):
    relevance = "relevance"
    date = "date"
    oldest = "oldest"


class Method(StrEnum):
    rocchio = "rocchio"
    ide_regular = "ide_regular"
    ide_dec_hi = "ide_dec_hi"


def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="What to look for; '*' is everything.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one article a line.")] = False,
    limit: Annotated[int, typer.Option(min=1, max=results.MAX_RESULTS, help="How many to show.")] = 20,
    any_word: Annotated[bool, typer.Option("--any", help="Match any of the words rather than all.")] = False,
    sort: Annotated[Order, typer.Option(help="Best match, newest or oldest first.")] = Order.relevance,
    collapse: Annotated[bool, typer.Option("--collapse", help="Show one article per story.")] = False,
    portal: Annotated[list[str] | None, typer.Option(help="A portal's name or host. Repeatable.")] = None,
    topic: Annotated[list[str] | None, typer.Option(help="A topic's slug. Repeatable.")] = None,
    municipality: Annotated[list[str] | None, typer.Option(help="A name or IBGE code. Repeatable.")] = None,
    security: Annotated[bool, typer.Option("--security", help="Only public-security news.")] = False,
    since: Annotated[
        str | None, typer.Option(help="From this date (25/12/2026), or this long ago (7d).")
    ] = None,
    until: Annotated[str | None, typer.Option(help="Up to and including this date.")] = None,
    relevant: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Find more like this one.")
    ] = None,
    irrelevant: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Hide it and its copies, and find less like it.")
    ] = None,
    expand: Annotated[bool, typer.Option("--expand", help="Add words from the best matches.")] = False,
    method: Annotated[
        Method | None, typer.Option(help="The feedback formula.", show_default="settings")
    ] = None,
) -> None:
    """Search the articles, best match first, over all time.

    Words are ANDed; accents, case and plurals never matter. A query may also hold AND, OR, NOT (or E, OU,
    NÃO; upper case only), parentheses, "phrases", prefix* and the filters title:, portal:, topic:,
    municipality:, security:, since:, until: and date:, and on the story's incident kind:, locality:, road:,
    region:, dead:>0, injured:, arrested: and kg:.
    """
    context = Context.load()
    options = context.settings.search
    options = replace(options, feedback_method=method.value) if method else options
    typed = {"portal": portal, "topic": topic, "municipality": municipality}
    if since and until:
        typed["date"] = [f"{since}..{until}"]  # each date tells the other's year
    else:
        typed |= {"since": [since] if since else None, "until": [until] if until else None}
    request = SearchRequest(
        text=" ".join(query),
        any_word=any_word,
        typed_filters=tuple((field, tuple(values)) for field, values in typed.items() if values),
        security=security or None,
        sort=sort.value,
        collapse=collapse,
        limit=limit,
        highlight=not as_json,
        regions=context.regions,
    )
    if expand and (relevant or irrelevant):
        raise InputError("--expand guesses what is relevant; leave it out with --relevant or --irrelevant")
    try:
        build_query(request)  # a slip is told before the engine is started
    except QueryError as error:
        raise InputError(_pointed(error, request.text)) from None

    with context.engine() as engine:
        tell_unknown_names(context, engine, request)
        liked, disliked = _ids(engine, relevant, "--relevant"), _ids(engine, irrelevant, "--irrelevant")
        if set(liked) & set(disliked):
            raise InputError("one article was given as both --relevant and --irrelevant")
        if expand:
            request = feedback.refine_blindly(engine, request, options)
        elif liked or disliked:
            request = feedback.refine(engine, request, options, liked, disliked)
            request = feedback.set_aside(engine, request, disliked, liked)
        found = results.search(engine, request, options)

    if words := feedback.added_words(request):
        console.print(f"Added terms: {', '.join(words)}")
    if as_json:
        for hit in found.hits:
            line = json.dumps(_record(hit, collapse), ensure_ascii=False)
            sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
    else:
        _show(found, options.zone)
        console.print(_tally(found, request))


def _ids(engine: Engine, urls: list[str] | None, flag: str) -> tuple[str, ...]:
    ids = []
    for url in map(str.strip, urls or ()):
        article = find_by_url(engine, url) if is_web_url(url) else None
        if article is None:
            raise InputError(f"{flag}: no stored article has the address {url!r}")
        ids.append(article.id)
    return tuple(ids)


def _pointed(error: QueryError, query: str) -> str:
    if error.position is None:
        return str(error)
    start = max(0, error.position - _POINTER_WIDTH // 2)
    shown = _CONTROL.sub(" ", query[start : start + _POINTER_WIDTH])
    return f"{error}\n  {shown}\n  {' ' * (error.position - start)}^"


def _record(hit: results.Hit, collapse: bool) -> dict[str, object]:
    document = {k: v for k, v in hit.article.to_document().items() if k not in ("link_keys", "story_key")}
    return document | {"score": hit.score} | ({"story_size": hit.story_size} if collapse else {})


def _show(found: results.Results, zone: ZoneInfo) -> None:
    output = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

    def styled(passage: Passage, style: str = "") -> Text:
        # Where there is no colour, as in a pipe, marks show the matches.
        marks = "{}" if output.is_terminal else "«{}»"
        pieces = (
            (marks.format(text), "bold yellow") if is_match else (text, style) for text, is_match in passage
        )
        return Text.assemble(*((_CONTROL.sub(" ", text), style) for text, style in pieces))

    for rank, hit in enumerate(found.hits, start=1):
        lines = [Text(_CONTROL.sub(" ", _facts(hit, zone)), "dim"), *map(styled, hit.snippets)]
        output.print(Text.assemble(f"{rank:>2}. ", styled(hit.title, "bold")))
        for line in lines:
            if output.is_terminal:
                output.print(Padding.indent(line, 4), soft_wrap=False)
            else:
                output.print("   ", line)
        output.print("   ", Text(_CONTROL.sub("", hit.article.url), "cyan"), end="\n\n")


def _facts(hit: results.Hit, zone: ZoneInfo) -> str:
    article = hit.article
    if article.date_publish is None:
        date = f"undated, found {article.date_download.astimezone(zone):%Y-%m-%d}"
    elif article.date_precision == "day":
        date = f"{article.date_publish:%Y-%m-%d}"
    else:
        date = f"{article.date_publish.astimezone(zone):%Y-%m-%d %H:%M}"
    facts = [date, article.portal, ", ".join(article.municipalities), ", ".join(article.topics)]
    facts += ["republished" if article.copy_of else ""]
    facts += [f"{hit.story_size - 1} more in this story" if hit.story_size > 1 else ""]
    return " · ".join(filter(None, facts))


def _tally(found: results.Results, request: SearchRequest) -> str:
    if not found.total:
        may_widen = not request.any_word and len(request.text.split()) > 1
        return "No article matches." + (" With --any, one of the words is enough." if may_widen else "")
    stories = (
        ""
        if found.stories is None
        else f" in {found.stories:,} {'story' if found.stories == 1 else 'stories'}"
    )
    more = f"; showing {len(found.hits):,} (--limit shows more)" if found.has_more else ""
    return f"{found.total:,} {'article' if found.total == 1 else 'articles'}{stories}{more}."
