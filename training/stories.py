"""The pairs that linking would judge if it had made no mistake so far, and whether each is one event."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import timedelta

from ir.enrich.clues import clues_of
from ir.enrich.gazetteer import name_key
from ir.enrich.grouping import heard, rivals_of
from ir.enrich.kindred import KindredIndex
from ir.enrich.likeness import Account
from ir.enrich.options import EnrichOptions
from ir.enrich.profile import KeyCounts, profile_of
from ir.enrich.verdict import SAME_EVENT, judge
from ir.incidents.story import Story
from training.fitting import Case, fit

LOOSENESS = 0.5
CROWDED_WEEKS = 8
REPORTS_PER_LOOK_ALIKE = 2


def cases_of(accounts, look_alikes):
    """The reports arrive in order, in any order, and crowded into a few weeks."""
    orders = accounts, random.Random(1).sample(accounts, len(accounts)), crowded(accounts)
    decoys = [_case(one, [other], 0, is_same=False) for one, other in look_alikes[::REPORTS_PER_LOOK_ALIKE]]
    return [case for order in orders for case in _replay(order)] + decoys


def deaths_joined(look_alikes, weights):
    """For each pair in which both tell of a death, whether it is taken for one event."""
    deadly = (pair for pair in look_alikes if all(account.facts.dead for account in pair))
    return [judge([one], [other], 0, weights).points >= SAME_EVENT for one, other in deadly]


def accounts_and_look_alikes(articles, events, gists):
    """`events` are by address."""
    articles = sorted((a for a in articles if a.facts and events[a.url]), key=lambda a: a.timestamp)
    counts = KeyCounts(len(articles), Counter(key for article in articles for key in article.link_keys))
    accounts = [_account(replace(a, story_id=events[a.url]), clues_of(a), counts, gists) for a in articles]
    return accounts, list(_look_alikes(accounts, counts, gists))


def _look_alikes(accounts, counts, gists):
    """Reports, each with a first report of another event of its kind, retold as of its town and day.

    Writers seldom put two such events together, and the weights would take those three facts for proof.
    """
    chance, by_kind = random.Random(1), defaultdict(list)
    placed = [account for account in accounts if account.facts.date and account.facts.municipality]
    for account in placed:
        if not account.facts.follow_up:
            by_kind[account.facts.kind].append(account)
    for account in chance.sample(placed, len(placed)):
        others = [a for a in by_kind[account.facts.kind] if a.article.story_id != account.article.story_id]
        if others:
            other = chance.choice(others)
            other = _moved(other, other.facts.date - account.facts.date)
            yield account, _retold_in(account.facts.municipality, other, counts, gists)


def _account(article, clues, counts, gists):
    vector = profile_of(article).vector(counts)
    return Account(article, article.facts, clues, vector, gists.of(vector))


def _retold_in(town, account, counts, gists):
    article, was, particulars = account.article, account.facts.municipality, account.clues.particulars
    facts = replace(account.facts, municipality=town)
    texts = {name: getattr(article, name).replace(was, town) for name in ("title", "maintext")}
    article = replace(article, facts=facts, municipalities=(town,), **texts)
    particulars = replace(particulars, scene=name_key(town), towns=frozenset({name_key(town)}))
    return _account(article, replace(account.clues, particulars=particulars), counts, gists)


def _moved(account, back):
    article, facts = account.article, account.facts
    facts = replace(facts, date=facts.date and facts.date - back)
    dates = {name: getattr(article, name) - back for name in ("date_publish", "date_download")}
    clues = replace(account.clues, days=frozenset(day - back for day in account.clues.days))
    return replace(account, article=replace(article, facts=facts, **dates), facts=facts, clues=clues)


def _case(account, side, rivals, is_same):
    return Case([judge([account], side, rivals, {}).features, {}], [is_same, not is_same])


def fit_stories(cases):
    return fit(cases, LOOSENESS, {"same": 1, "other": -1})


def crowded(accounts):
    """A state has more events in a month than any one writer's notes. Each moves by whole weeks."""
    period, first_told, moved = timedelta(weeks=CROWDED_WEEKS), {}, []
    for account in accounts:
        told = first_told.setdefault(account.article.story_id, account.article.timestamp)
        moved.append(_moved(account, (told - accounts[0].article.timestamp) // period * period))
    return sorted(moved, key=lambda account: account.article.timestamp)


def _replay(accounts):
    index, stories = KindredIndex(EnrichOptions().follow_up_window), {}
    by_id = {account.article.id: account for account in accounts}
    for account in accounts:
        article = account.article
        found = [stories[by_id[key].article.story_id] for key in index.search(article)]
        sides = {story: [by_id[report.id] for report in heard(story)] for story in found}
        for story, rivals in rivals_of(account.facts, sides).items():
            yield _case(account, sides[story], rivals, is_same=story.id == article.story_id)
        stories.setdefault(article.story_id, Story(article.story_id)).reports[article.id] = article
        index.add(article)
