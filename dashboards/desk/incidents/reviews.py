"""The state of review of incidents: for some that are at hand, or as a query of them all."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from dashboards.desk.alerts.stories import slices
from dashboards.desk.incidents.models import Review, State
from dashboards.desk.models import User
from ir.article import Document
from ir.facts import FIELDS
from ir.incidents.incident import facts_key
from ir.incidents.selection import among


@dataclass(frozen=True)
class Standing:
    state: State
    assignee: User | None
    review: Review  # unsaved when nobody has touched the incident
    key: int  # of the facts as they are; 0 when there is no incident

    @classmethod
    def of(cls, review: Review, incident: Document | None) -> Standing:
        if incident is None:
            return cls(State.DISMISSED, review.assignee, review, 0)
        key, state = facts_key(incident), State(review.state)
        is_back = state == State.CONFIRMED and review.facts_key != key
        return cls(State.BACK if is_back else state, review.assignee, review, key)

    @property
    def label(self) -> str:
        return str(self.state.label)

    @property
    def is_confirmed(self) -> bool:
        return self.state == State.CONFIRMED

    @property
    def tone(self) -> str:
        return {State.CONFIRMED: "ok", State.BACK: "warning", State.REVIEWING: "busy"}.get(self.state, "")

    @property
    def seen(self) -> str:
        """A form sends this back, and is refused if the facts or the review have changed meanwhile."""
        return f"{self.key}-{self.review.version}"


def standings(incidents: Iterable[Document]) -> dict[str, Standing]:
    """By id, for each of these documents of the incidents index."""
    by_id = {incident["id"]: incident for incident in incidents}
    stored = Review.objects.select_related("assignee")
    reviews = {review.pk: review for some in slices(list(by_id)) for review in stored.filter(pk__in=some)}
    return {key: Standing.of(reviews.get(key) or Review(key), incident) for key, incident in by_id.items()}


def snapshot(incident: Document | None) -> Document:
    """The facts to compare later ones with."""
    return {name: incident[name] for name in (*FIELDS, "elsewhere")} if incident else {}


def confirmed(since: date | None = None, until: date | None = None, assignee: str = "") -> Document:
    """For `Selection.clauses`: the incidents that are confirmed as they stand.

    The arguments only shorten it, for a selection that has those same filters.
    """
    reviews = Review.objects.filter(state=State.CONFIRMED)
    if assignee:
        reviews = reviews.filter(assignee__username=assignee)
    if since:
        reviews = reviews.filter(counted_on__gte=since)
    if until:
        reviews = reviews.filter(counted_on__lte=until)
    return _with_keys(reviews)


def in_state(name: str, are_confirmed: Document) -> Document:
    """For one of `filters.REVIEWS`."""
    if name in ("confirmed", "back"):
        return came_back() if name == "back" else are_confirmed
    taken = _with_ids(Review.objects.filter(state=State.REVIEWING))
    if name == "reviewing":
        return taken
    return {"bool": {"must_not": [are_confirmed, taken] if name == "pending" else [are_confirmed]}}


def confirmed_within(name: str) -> Document | None:
    """Those in one of `filters.REVIEWS` are all confirmed or none is, which spares the engine a long list."""
    return {"match_all" if name == "confirmed" else "match_none": {}} if name else None


def came_back() -> Document:
    reviews = Review.objects.filter(has_changed=True, state=State.CONFIRMED)
    return {"bool": {"filter": _with_ids(reviews), "must_not": _with_keys(reviews)}}


def assigned_to(username: str) -> Document:
    return _with_ids(Review.objects.filter(assignee__username=username))


def followed_by(username: str) -> Document:
    ids = list(Review.objects.filter(follows__user__username=username).values_list("pk", flat=True))
    return {"bool": {"should": [among("id", ids), among("former_ids", ids)]}}


def _with_ids(reviews: QuerySet[Review]) -> Document:
    return among("id", list(reviews.values_list("pk", flat=True)))


def _with_keys(reviews: QuerySet[Review]) -> Document:
    return among("facts_key", list(reviews.values_list("facts_key", flat=True)))
