"""The delivery record, tests, and sending again."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import user_of
from dashboards.desk.alerts.messages import trial_message
from dashboards.desk.alerts.models import Alert, Channel, Delivery, Progress
from dashboards.desk.alerts.sending import send_again, send_now
from dashboards.desk.runtime import current

_PER_PAGE = 20
_SLOW_ROUND = timedelta(minutes=2)


def record_of(request: HttpRequest, deliveries: QuerySet[Delivery]) -> dict[str, object]:
    """What alerts/record.html and alerts/stalled.html show."""
    matched_at = Progress.last()
    return {
        "page": Paginator(deliveries.select_related("channel", "alert__search__owner"), _PER_PAGE).get_page(
            request.GET.get("page")
        ),
        "matched_at": matched_at,
        "is_stalled": not matched_at or timezone.now() - matched_at > current().alerts.interval + _SLOW_ROUND,
    }


def send_trial(request: HttpRequest, channels: Sequence[Channel], alert: Alert | None = None) -> None:
    user = user_of(request)
    message = trial_message(str(user), alert)
    if not channels:
        messages.error(request, "Este alerta não tem nenhum canal ativo.")
    for channel in channels:
        delivery = message.delivery(channel, alert)
        send_now(channel, delivery)
        tell_outcome(request, channel, delivery)


def tell_outcome(request: HttpRequest, channel: Channel, trial: Delivery) -> None:
    if not trial.error:
        messages.success(request, f"Teste entregue ao canal “{channel}”. Confira se ele chegou.")
        return
    outcome = "entregou o teste só a parte dos destinatários" if trial.reached else "não aceitou o teste"
    advice = trial.error if user_of(request).is_admin else "Avise um administrador."
    messages.error(request, f"O canal “{channel}” {outcome}. {advice}")


@require_POST
def resend(request: HttpRequest, pk: int) -> HttpResponse:
    user = user_of(request)
    visible = Delivery.objects.all() if user.is_admin else Delivery.objects.filter(alert__search__owner=user)
    delivery = get_object_or_404(visible, pk=pk, channel__isnull=False)
    if send_again(visible.filter(pk=pk)):
        audit.record(request, "alert.resent", f"Reenviou uma mensagem ao canal “{delivery.channel}”")
        messages.success(request, "A mensagem voltou para a fila.")
    if delivery.alert and delivery.alert.search.owner == user:
        return redirect(delivery.alert)
    return redirect("alerts:channel", delivery.channel_id)
