"""Daily sendings. The whole team sees them; whoever made one, or an admin, changes it."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.alerts.models import Delivery, Status
from dashboards.desk.alerts.sending import send_again
from dashboards.desk.briefing.forms import ScheduleForm
from dashboards.desk.briefing.models import Schedule
from dashboards.desk.runtime import current
from dashboards.desk.wording import moment

_RECORDED = 7
_LATE_AFTER = timedelta(minutes=5)


def index(request: HttpRequest) -> HttpResponse:
    now, schedules = timezone.now(), Schedule.objects.select_related("owner").prefetch_related("channels")
    rows = [
        (schedule, trouble_of(schedule, now), _deliveries(schedule)[:_RECORDED]) for schedule in schedules
    ]
    return render(request, "briefing/schedules.html", {"rows": rows})


def troubled(now: datetime) -> list[tuple[Schedule, str]]:
    return [(s, trouble) for s in Schedule.objects.all() if (trouble := trouble_of(s, now))]


def trouble_of(schedule: Schedule, now: datetime) -> str:
    troubles = []
    if now - schedule.next_at > _LATE_AFTER + current().alerts.interval or schedule.problem:
        cause = schedule.problem or "O serviço de alertas parece parado; avise um administrador."
        troubles.append(f"O boletim de {moment(schedule.next_at)} ainda não saiu. {cause}")
    latest = _deliveries(schedule).filter(attachment__made_at__gte=schedule.issued_at or now)
    if any(d.error or now - d.queued_at > _LATE_AFTER for d in latest.exclude(status=Status.SENT)):
        troubles.append("O último boletim não chegou a todos os destinatários.")
    return " ".join(troubles)


def _deliveries(schedule: Schedule) -> QuerySet[Delivery]:
    return Delivery.objects.filter(attachment__schedule=schedule).select_related("channel")


def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    user = user_of(request)
    schedule = _own(request, pk) if pk is not None else Schedule(owner=user)
    form = ScheduleForm(request.POST if request.method == "POST" else None, instance=schedule, user=user)
    if not form.is_valid():
        return render(request, "briefing/schedule.html", {"form": form}, status=400 if form.is_bound else 200)
    with transaction.atomic():
        # Until its first sending, it waits for the next time that the clock shows its hour.
        start = schedule.day_due(timezone.now() - timedelta(minutes=1))
        if pk is None:
            schedule.last_day = start
            form.save()
        else:  # the loop may be writing the other fields
            form.save(commit=False).save(update_fields=["hour", "covers", "regions"])
            form.save_m2m()
            Schedule.objects.filter(pk=pk, issued_at=None, problem="").update(last_day=start)
            Schedule.objects.filter(pk=pk).update(problem="")
    schedule.refresh_from_db()
    channels = ", ".join(map(str, schedule.channels.all()))
    audit.record(request, "alert.briefing_saved", f"Programou o boletim diário ({schedule}) para {channels}")
    messages.success(request, f"Envio salvo. O próximo boletim é o de {moment(schedule.next_at)}.")
    return redirect("briefing:schedules")


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    schedule = _own(request, pk)
    audit.record(request, "alert.briefing_deleted", f"Cancelou o boletim diário ({schedule})")
    with transaction.atomic():
        _deliveries(schedule).exclude(status=Status.SENT).delete()
        schedule.delete()
    messages.success(request, "Envio cancelado.")
    return redirect("briefing:schedules")


@require_POST
def resend(request: HttpRequest, pk: int, delivery: int) -> HttpResponse:
    schedule = _own(request, pk)
    if send_again(_deliveries(schedule).filter(pk=delivery, channel__isnull=False)):
        audit.record(request, "alert.resent", f"Reenviou o boletim diário ({schedule})")
        messages.success(request, "O boletim voltou para a fila.")
    return redirect("briefing:schedules")


def _own(request: HttpRequest, pk: int) -> Schedule:
    user, schedule = user_of(request), get_object_or_404(Schedule, pk=pk)
    if schedule.owner != user and not user.is_admin:
        raise PermissionDenied
    return schedule
