"""Tells those who follow a case that its facts changed, through the alerts' channels and their queue."""

from __future__ import annotations

from collections import defaultdict

from django.db import transaction

from dashboards.desk.alerts.messages import desk_link, incident_line, line
from dashboards.desk.alerts.models import Delivery
from dashboards.desk.fact_lines import changes
from dashboards.desk.incidents.models import Follow
from dashboards.desk.incidents.reviews import snapshot
from ir.article import Document
from ir.engine import Engine
from ir.facts import Facts
from ir.incidents.selection import ids_of, with_ids
from ir.incidents.story import load_stories


def tell_changes(engine: Engine) -> None:
    if not (follows := list(Follow.objects.filter(user__is_active=True))):
        return
    found = with_ids(engine, list({follow.review_id for follow in follows}))
    incidents = {key: incident for incident in found for key in ids_of(incident)}
    # An incident is also absent while its index is rebuilt, which is no news.
    absent = load_stories(engine, {f.review_id for f in follows if f.facts and f.review_id not in incidents})
    due: dict[tuple[int | None, str, str], list[Follow]] = defaultdict(list)
    for follow in follows:
        incident, story = incidents.get(follow.review_id), absent.get(follow.review_id)
        if follow.facts != (facts := snapshot(incident)) and (incident or (story and not story.facts())):
            case_id = incident["id"] if incident else follow.review_id
            due[follow.channel_id, *_message(case_id, follow.facts, facts)].append(follow)
            follow.facts = facts
    for (channel_id, subject, body), followers in due.items():
        _queue(channel_id, subject, body, followers)


def _message(case_id: str, before: Document, after: Document) -> tuple[str, str]:
    """It quotes no article, so there is nothing to take out of it when one is forgotten."""
    if before and after:
        lines = changes(before, after)
    else:
        lines = ["A ocorrência voltou a contar." if after else "A ocorrência foi descartada, e já não conta."]
    link = f"Para ver o caso ou deixar de segui-lo: {desk_link('case', case_id)}"
    subject = f"[Caso seguido] {incident_line(Facts.from_document(after or before))}"
    return subject, "\n".join(map(line, lines)) + f"\n\n{link}"


@transaction.atomic
def _queue(channel_id: int | None, subject: str, body: str, follows: list[Follow]) -> None:
    """Colleagues who follow through one channel get one message."""
    rows = Follow.objects.filter(pk__in=[follow.pk for follow in follows], channel_id=channel_id)
    if rows.update(facts=follows[0].facts) and channel_id:
        sent = Delivery.objects.create(channel_id=channel_id, kind="case", subject=subject, body=body)
        rows.update(last_delivery=sent)
