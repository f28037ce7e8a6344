"""Which story a report of an incident joins, which stories it ties together, and which it may belong to."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta

from ir.article import Article
from ir.enrich.clues import clues_of
from ir.enrich.comparison import once_per_article
from ir.enrich.gist import shipped_gists
from ir.enrich.likeness import Account, Side
from ir.enrich.profile import Vector
from ir.enrich.verdict import SAME_EVENT, SURELY_SAME_EVENT, WORTH_A_LOOK, judge
from ir.facts import Facts
from ir.incidents.fusion import votes_of
from ir.incidents.story import Story

# The first reports of a story tell the event, and the last the names. The rest repeat them.
_FIRST_HEARD = 4
_LAST_HEARD = 2
_PLAINLY_ANOTHER = -5.0
_MAX_DOUBTS = 3
_RIVAL_DAYS = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Choice:
    story: Story | None
    tied: tuple[Story, ...]  # to be merged with it
    doubts: tuple[Story, ...]


def heard(story: Story) -> list[Article]:
    """The reports by which a story is compared."""
    reports = [vote.report for vote in votes_of(list(story.reports.values()))]
    return reports[:_FIRST_HEARD] + reports[_FIRST_HEARD:][-_LAST_HEARD:]


def rivals_of(facts: Facts, sides: Mapping[Story, Side]) -> dict[Story, int]:
    """For each story, how many of the others are of this kind, in this town, within days of it."""

    def is_rival(other: Facts) -> bool:
        is_near = not (facts.date and other.date) or abs(facts.date - other.date) <= _RIVAL_DAYS
        return is_near and (other.kind, other.municipality) == (facts.kind, facts.municipality)

    rivals = {story for story, side in sides.items() if any(is_rival(account.facts) for account in side)}
    return {story: len(rivals - {story}) for story in sides}


class Grouper:
    """For one batch. `known` holds, with their text, the articles that may be compared."""

    def __init__(self, known: Mapping[str, Article], vector: Callable[[Article], Vector]) -> None:
        self._known, self._vector = known, vector
        self._clues = once_per_article(clues_of)
        self._gist = once_per_article(lambda article: shipped_gists().of(vector(article)))

    def choose(self, article: Article, facts: Facts, stories: Collection[Story]) -> Choice:
        sides = {story: side for story in stories if _may_fit(facts, story) and (side := self._side(story))}
        if not sides:
            return Choice(None, (), ())
        ours = [self._account(article, facts)]
        rivals = rivals_of(facts, sides)
        points = {story: _points(ours, side, rivals[story]) for story, side in sides.items()}
        ranked = sorted((s for s in sides if points[s] >= WORTH_A_LOOK), key=lambda s: (-points[s], s.id))
        if not ranked or points[ranked[0]] < SAME_EVENT:
            return Choice(None, (), tuple(ranked[:_MAX_DOUBTS]))

        joined, doubts, together = ranked[:1], [], [*sides[ranked[0]]]
        for story in ranked[1:]:
            between = judge(together, sides[story])
            with_ours = judge([*together, *ours], sides[story], rivals[story])
            if (
                with_ours.points >= SURELY_SAME_EVENT
                and (between.points >= WORTH_A_LOOK or not between.differing)
                and all(_may_merge(story, other) for other in joined)
            ):
                joined.append(story)
                together += sides[story]
            elif with_ours.points >= WORTH_A_LOOK:
                doubts.append(story)
        return Choice(joined[0], tuple(joined[1:]), tuple(doubts[:_MAX_DOUBTS]))

    def is_foreign(self, article: Article, story: Story) -> bool:
        """Whether it plainly tells another event than the story's reports do."""
        side = self._side(story)
        return bool(
            side
            and article.facts
            and judge([self._account(article, article.facts)], side).points < _PLAINLY_ANOTHER
        )

    def _side(self, story: Story) -> Side:
        """A corrected town or day is what the story's reports should have said."""
        corrected = story.corrected_values
        side = []
        for report in heard(story):
            if report.facts and report.id in self._known:
                guessed = tuple(name for name in report.facts.guessed if name not in corrected)
                facts = (
                    Facts.from_document(report.facts.to_document() | corrected) if corrected else report.facts
                )
                side.append(self._account(self._known[report.id], replace(facts, guessed=guessed)))
        return side

    def _account(self, article: Article, facts: Facts) -> Account:
        return Account(article, facts, self._clues(article), self._vector(article), self._gist(article))


def _points(ours: Side, side: Side, rivals: int) -> float:
    """What would have joined a story's first report is not kept out by later ones that differ in nothing."""
    verdict = judge(ours, side, rivals)
    is_open = len(side) > 1 and not verdict.differing and WORTH_A_LOOK <= verdict.points < SAME_EVENT
    return SAME_EVENT if is_open and judge(ours, side[:1], rivals).points >= SAME_EVENT else verdict.points


def _may_fit(facts: Facts, story: Story) -> bool:
    """Reading clues is most of the work, and none makes up for another town on another day."""

    def differ(other: Facts, *names: str) -> bool:
        ours, theirs = (
            [name not in each.guessed and getattr(each, name) for name in names] for each in (facts, other)
        )
        return any(ours) and any(theirs) and not any(a and a == b for a, b in zip(ours, theirs, strict=True))

    told = (report.facts for report in story.reports.values() if report.facts)
    return bool(story.corrections) or not all(
        differ(other, "municipality", "elsewhere") and differ(other, "date") for other in told
    )


def _may_merge(one: Story, other: Story) -> bool:
    """Only a person merges what people have told apart, dismissed, or corrected each in its own way."""
    if one.is_dismissed or other.is_dismissed or one.ids & other.split_from:
        return False
    return not (one.corrected_values and other.corrected_values)
