"""The pairs that linking would judge if it had made no mistake so far, and whether each is one event."""

import random
from collections import Counter
from dataclasses import replace
from datetime import timedelta

from ir.enrich.clues import clues_of
from ir.enrich.grouping import heard, rivals_of
from ir.enrich.kindred import KindredIndex
from ir.enrich.likeness import Account
from ir.enrich.options import EnrichOptions
from ir.enrich.profile import KeyCounts, profile_of
from ir.enrich.verdict import judge
from ir.incidents.story import Story
from training.fitting import Case, fit

LOOSENESS = 0.5
CROWDED_WEEKS = 8


def cases_of(articles, events):
    """`events` are by address. The articles arrive in order, in any order, and crowded into a few weeks."""
    articles = sorted((a for a in articles if a.facts and events[a.url]), key=lambda a: a.timestamp)
    counts = KeyCounts(len(articles), Counter(key for article in articles for key in article.link_keys))
    accounts = [
        Account(replace(a, story_id=events[a.url]), a.facts, clues_of(a), profile_of(a).vector(counts))
        for a in articles
    ]
    orders = accounts, random.Random(1).sample(accounts, len(accounts)), crowded(accounts)
    return [case for order in orders for case in _replay(order)]


def fit_stories(cases):
    return fit(cases, LOOSENESS, {"same": 1, "other": -1})


def crowded(accounts):
    """A state has more events in a month than any one writer's notes. Each moves by whole weeks."""
    period, first_told, moved = timedelta(weeks=CROWDED_WEEKS), {}, []
    for account in accounts:
        article, facts = account.article, account.facts
        told = first_told.setdefault(article.story_id, article.timestamp)
        back = (told - accounts[0].article.timestamp) // period * period
        facts = replace(facts, date=facts.date and facts.date - back)
        dates = {name: getattr(article, name) - back for name in ("date_publish", "date_download")}
        clues = replace(account.clues, days=frozenset(day - back for day in account.clues.days))
        moved.append(Account(replace(article, facts=facts, **dates), facts, clues, account.vector))
    return sorted(moved, key=lambda account: account.article.timestamp)


def _replay(accounts):
    index, stories = KindredIndex(EnrichOptions().follow_up_window), {}
    by_id = {account.article.id: account for account in accounts}
    for account in accounts:
        article = account.article
        found = [stories[by_id[key].article.story_id] for key in index.search(article)]
        sides = {story: [by_id[report.id] for report in heard(story)] for story in found}
        for story, rivals in rivals_of(account.facts, sides).items():
            is_same = story.id == article.story_id
            yield Case([judge([account], sides[story], rivals, {}).features, {}], [is_same, not is_same])
        stories.setdefault(article.story_id, Story(article.story_id)).reports[article.id] = article
        index.add(article)
