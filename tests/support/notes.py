"""Labelled police notes, and how well stored articles agree with their labels."""

import gzip
import json
from collections import Counter
from datetime import datetime
from html import escape
from math import comb, isclose
from pathlib import Path

from ir.article import Article
from ir.enrich.gazetteer import name_key
from ir.facts import CLOCK, COUNTS
from ir.writer import Arrival
from tests.support.installation import installation
from tests.support.wordpress import wordpress

NOTES = Path(__file__).resolve().parents[1] / "ir" / "incidents" / "notes"


def read_notes(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return sorted(map(json.loads, lines), key=lambda note: note.get("date_publish") or "")


def as_article(note):
    when = datetime.fromisoformat(note["date_publish"])
    return Article(
        **{name: note[name] for name in ("url", "title", "maintext")},
        portal=note.get("portal", ""),
        date_publish=when if when.tzinfo else when.replace(tzinfo=CLOCK),
        date_precision="minute" if when.tzinfo else "day",
        date_download=when if when.tzinfo else when.replace(tzinfo=CLOCK),
    )


def load(writer, articles, batch):
    """The stored documents, by address."""
    for start in range(0, len(articles), batch):
        writer.write([Arrival(article) for article in articles[start : start + batch]])
    return {hit["_source"]["url"]: hit["_source"] for hit in writer.engine.scan("articles")}


def fact_scores(notes, stored):
    """Shares of right answers. A count is judged only where the label or the answer is not 0."""
    rows = [(note["truth"], stored[note["url"]]["facts"] or {}) for note in notes]
    told = [(truth, read) for truth, read in rows if truth["kind"]]
    outcomes = {
        name: [read.get(name) == truth[name] for truth, read in told if truth[name]]
        for name in ("kind", "municipality", "date")
    } | {
        name: [
            isclose(read.get(name, 0), t[name], rel_tol=0.02) for t, read in rows if t[name] or read.get(name)
        ]
        for name in COUNTS
    }
    found = sum(bool(read) for _, read in told)
    return {
        "incident_f1": 2 * found / (len(told) + sum(bool(read) for _, read in rows)),
        **{name: sum(right) / len(right) for name, right in outcomes.items() if right},
        "placed_wrongly": sum(bool(t.get("elsewhere") and read.get("municipality")) for t, read in told),
    }


def story_scores(notes, stored):
    """Over pairs that hold a labelled report. An event that opens no story of its own is swallowed."""
    events = {note["url"]: note["truth"]["event"] for note in notes if note["truth"]["kind"]}
    story = {url: document["story_id"] for url, document in stored.items()}
    right = _pairs((story[url], event) for url, event in events.items())
    joined = _pairs(story.values()) - _pairs(key for url, key in story.items() if url not in events)
    wanted = _pairs(events.values())
    openers = {story[url]: event for url, event in reversed(events.items())}
    return {
        "pair_precision": right / joined if joined else 1.0,
        "pair_f1": 2 * right / (joined + wanted) if wanted else 1.0,
        "events": len(set(events.values())),
        "stories": len(openers),
        "swallowed": len(set(events.values()) - set(openers.values())),
    }


def _pairs(labels):
    return sum(comb(count, 2) for count in Counter(labels).values())


def crawled_from_wordpress(notes, engine_url, folder):
    """The stored documents by their note's address, and the incidents, after one sweep of a real site."""
    posts = [
        {
            "title": note["title"],
            "content": "".join(f"<p>{escape(line)}</p>" for line in note["maintext"].splitlines() if line),
            "author": "Redação",
            "category": "Polícia",
            "date": f"{as_article(note).date_publish.astimezone(CLOCK):%Y-%m-%d %H:%M:%S}",
        }
        for note in notes
    ]
    with wordpress(folder) as site, installation(engine_url, folder) as atalaia:
        site.publish(posts, "/%post_id%/%postname%/")
        atalaia.list_portals({"name": "Gazeta de Ensaio", "url": site.url, "delay": "10ms"})
        # The notes name their days, so they keep their dates.
        (atalaia.config / "settings.yaml").write_text("crawl: {max_age: 9000d}", encoding="utf-8")
        done = atalaia.run("crawl", timeout=900)
        assert done.returncode == 0, done.stderr
        by_time = {}
        for article in atalaia.articles():
            by_time[article.date_publish, name_key(article.title)] = article.to_document()
        keys = {note["url"]: (as_article(note).date_publish, name_key(note["title"])) for note in notes}
        stored = {url: by_time[key] for url, key in keys.items() if key in by_time}
        return stored, atalaia.json_lines("incidents", "list")
