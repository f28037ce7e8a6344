"""The alert loop's step for briefings. It only queues them: the alerts deliver, retry and record."""

from __future__ import annotations

import logging
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone

from dashboards.desk.alerts.models import Delivery, Status
from dashboards.desk.alerts.sending import WAITING
from dashboards.desk.availability import reach_engine
from dashboards.desk.briefing.content import Briefing
from dashboards.desk.briefing.gathering import for_period
from dashboards.desk.briefing.models import Attachment, Schedule
from dashboards.desk.briefing.word import MEDIA_TYPE, as_docx
from dashboards.desk.incidents.filters import Filters
from dashboards.desk.periods import CriteriaError
from dashboards.desk.runtime import current
from ir.engine import ENGINE_ERRORS

logger = logging.getLogger(__name__)

_DAY = timedelta(days=1)
_FILE_LASTS = timedelta(hours=1)


def queue_briefings(now: datetime) -> None:
    # A day stamped while the clock was ahead would otherwise hold every sending until then.
    today = timezone.localdate(now)
    if (ahead := Schedule.objects.filter(last_day__gt=today)).exists():
        ahead.update(last_day=today, covered_until=None, issued_at=None)
    for schedule in Schedule.objects.all():
        if schedule.day_due(now) > schedule.last_day and (problem := _attempt(schedule, now)):
            Schedule.objects.filter(pk=schedule.pk).exclude(problem=problem).update(problem=problem)
    _tidy(now)


def _attempt(schedule: Schedule, now: datetime) -> str:
    """Why it could not be queued. It stays due, so the next round tries again."""
    if not schedule.channels.filter(is_active=True).exists():
        return "Nenhum dos canais deste envio está ativo."
    try:
        _queue(schedule, now)
    except CriteriaError as error:
        return f"{error.portuguese} Escolha as regiões de novo."
    except ENGINE_ERRORS:
        return "O motor de busca não respondeu. O boletim sai assim que ele voltar."
    except Exception as error:  # one sending must not hold up the others
        problem = f"Erro inesperado ({type(error).__name__}); veja o log dos alertas."
        if problem != schedule.problem:
            logger.exception("could not make the briefing of %s", schedule)
        return problem
    return ""


def _queue(schedule: Schedule, now: datetime) -> None:
    """After days without a sending, one briefing covers them all."""
    day = schedule.day_due(now)
    until = day - schedule.covers * _DAY
    since = min((schedule.covered_until or schedule.last_day - schedule.covers * _DAY) + _DAY, until)
    query = Filters(regions=tuple(schedule.regions)).between(since, until).query_string()
    attachment = Attachment(schedule=schedule, query=query, changed_since=schedule.issued_at)
    subject, body = _make(attachment, now)
    with transaction.atomic():
        unsent = Schedule.objects.filter(pk=schedule.pk, last_day=schedule.last_day)
        if not unsent.update(last_day=day, covered_until=until, issued_at=now, problem=""):
            return  # another loop was faster, or it was deleted meanwhile
        for channel in schedule.channels.filter(is_active=True):
            attachment.pk = None
            attachment.delivery = Delivery.objects.create(
                channel=channel, kind="briefing", subject=subject, body=body
            )
            attachment.save()


def _make(attachment: Attachment, now: datetime) -> tuple[str, str]:
    """Fills the attachment, and returns its message's subject and body."""
    filters = Filters.parse(QueryDict(attachment.query))
    briefing = for_period(reach_engine(), filters, now, changed_since=attachment.changed_since)
    attachment.name, attachment.media_type = briefing.filename, MEDIA_TYPE
    attachment.content, attachment.made_at = as_docx(briefing), now
    link = current().options.url + filters.url("briefing:compose")
    return f"{briefing.title}: {briefing.scope}", _body(briefing, link)


def _body(briefing: Briefing, link: str) -> str:
    """Figures only. The record of deliveries keeps it, and so it quotes no article."""
    figures = "\n".join(
        f"{f.label}: {f.value}" + f" ({f.previous})" * bool(f.previous) for f in briefing.figures
    )
    paragraphs = [f"{briefing.title}\n{briefing.scope}", *briefing.warnings, figures, briefing.summary]
    closing = f"O boletim completo está no anexo.\nNo Atalaia: {link}"
    return "\n\n".join([*paragraphs, *briefing.comments, briefing.caveat, closing])


def _tidy(now: datetime) -> None:
    """A file is kept only while its message waits, and is made again without what has left the archive."""
    unsent = Attachment.objects.filter(delivery__status=Status.PENDING)
    if (
        over := Attachment.objects.filter(content__isnull=False).exclude(delivery__status__in=WAITING)
    ).exists():
        over.update(content=None)
    if not unsent.exists():
        return
    try:
        body = {"size": 0, "aggs": {"last": {"max": {"field": "date_forgotten"}}}}
        milliseconds = reach_engine().search("forgotten", body)["aggregations"]["last"]["value"] or 0
        stale = max(now - _FILE_LASTS, min(now, datetime.fromtimestamp(milliseconds / 1000, UTC)))
        for attachment in unsent.filter(Q(content__isnull=True) | Q(made_at__lt=stale)):
            subject, text = _make(attachment, now)
            with transaction.atomic():
                if Delivery.objects.filter(attachment=attachment).update(subject=subject, body=text):
                    attachment.save()
    except (*ENGINE_ERRORS, CriteriaError):
        return  # the next round tries again, and meanwhile the desk shows the message as undelivered
