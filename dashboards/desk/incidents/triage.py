"""Changes to a case, each refused when what its author was looking at is no longer so."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F
from filelock import Timeout

from dashboards.desk.availability import reach_engine
from dashboards.desk.incidents.models import Entry, Review, State
from dashboards.desk.incidents.reviews import Standing, snapshot
from dashboards.desk.models import User
from dashboards.desk.runtime import current
from ir.article import Document
from ir.incidents.editing import EditError, Editor
from ir.incidents.incident import incident_of
from ir.incidents.lookup import find_story
from ir.incidents.story import Story
from ir.locks import indexer_lock

_LOCK_PATIENCE_SECONDS = 20  # several times what the indexer takes for a batch
_STEPS = {
    State.NEW: "reabriu a revisão",
    State.REVIEWING: "pôs em análise",
    State.CONFIRMED: "confirmou",
}


class ConflictError(EditError):
    def __init__(self, what_happened: str) -> None:
        advice = "Nada foi alterado: confira e, se for o caso, repita."
        super().__init__("the case changed meanwhile", f"{what_happened} {advice}")


@dataclass(frozen=True)
class Case:
    story: Story
    incident: Document | None
    standing: Standing

    @classmethod
    def load(cls, name: str) -> Case:
        """From its articles, which are never behind. Raises UnknownError."""
        story = find_story(reach_engine(), name)
        incident = incident_of(story, current().regions())
        review = Review.objects.select_related("assignee").filter(pk=story.id).first()
        return cls(story, incident, Standing.of(review or Review(story.id), incident))

    @property
    def id(self) -> str:
        return self.story.id

    @property
    def shown(self) -> Document | None:
        """Its incident; of a dismissed one, as it would be."""
        return self.incident or incident_of(self.story.undismissed(), current().regions())

    def stored_review(self) -> Review:
        return Review.objects.get_or_create(pk=self.id)[0]

    def check_facts(self, seen: str) -> None:
        if seen.partition("-")[0] == str(self.standing.key):
            return
        if by := next((c.by for c in self.story.corrections if c.action == "dismiss"), None):
            raise ConflictError(f"{by} descartou esta ocorrência enquanto você a via.")
        raise ConflictError("Os fatos desta ocorrência mudaram enquanto você a via.")


def set_state(case: Case, user: User, seen: str, state: State) -> None:
    if case.incident is None:
        case.check_facts(seen)
        raise EditError("the story is no incident", "Este caso não é uma ocorrência.")
    changes: dict[str, Any] = {"state": state, "has_changed": False}
    if state == State.CONFIRMED:
        changes |= {"facts": snapshot(case.incident), "facts_key": case.standing.key}
        changes["counted_on"] = case.incident["counted_on"]
    elif state == State.REVIEWING and case.standing.assignee is None:
        changes["assignee"] = user
    _step(case, user, seen, _STEPS[state], **changes)


def assign(case: Case, user: User, seen: str, assignee: User | None) -> None:
    text = "assumiu" if assignee == user else f"passou para {assignee}" if assignee else "tirou o responsável"
    _step(case, user, seen, text, assignee=assignee)


def dismiss(name: str, user: User, seen: str) -> None:
    with editing(name, user) as (editor, case):
        _step(case, user, seen, "")  # so that a confirmation that is on its way is refused
        editor.dismiss(case.id)


def restore(name: str, user: User) -> None:
    with editing(name, user) as (editor, case):
        for correction in case.story.corrections:
            if correction.action == "dismiss":
                editor.undo(correction.id)


@contextmanager
def editing(name: str, user: User) -> Iterator[tuple[Editor, Case]]:
    """The case is read under the writer's lock, so it stays as it is until it is corrected."""
    runtime = current()
    lock = indexer_lock(runtime.data_dir)
    try:
        held = lock.acquire(timeout=_LOCK_PATIENCE_SECONDS)
    except Timeout:
        advice = "O acervo está ocupado com outra gravação. Nada foi alterado: tente de novo em instantes."
        raise EditError("the indexer's lock is held", advice) from None
    with held:
        yield Editor(reach_engine(), lock, runtime.regions(), user.username), Case.load(name)


@transaction.atomic
def _step(case: Case, user: User, seen: str, text: str, **changes: Any) -> None:
    case.check_facts(seen)
    review = case.stored_review()
    as_seen = Review.objects.filter(pk=case.id, version=case.standing.review.version)
    if seen != case.standing.seen or not as_seen.update(
        version=F("version") + 1, inherited_from="", **changes
    ):
        last = Entry.objects.filter(review=review, is_note=False).select_related("author").last()
        what = f"{last.author} {last.text}" if last and last.author else "A revisão mudou"
        raise ConflictError(f"{what} enquanto você via esta ocorrência.")
    if text:
        Entry.objects.create(review=review, author=user, text=text)
