"""The channels, which only admins define."""

from __future__ import annotations

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from dashboards.desk import audit, wording
from dashboards.desk.access import admin_required, user_of
from dashboards.desk.alerts.addresses import SECRETS
from dashboards.desk.alerts.forms import ChannelForm
from dashboards.desk.alerts.messages import trial_message
from dashboards.desk.alerts.models import Channel, Delivery, Status
from dashboards.desk.alerts.sending import WAITING, send_again, try_once
from dashboards.desk.alerts.transport import UNREADABLE
from dashboards.desk.alerts.views.deliveries import record_of, send_trial, tell_outcome


@admin_required
def index(request: HttpRequest) -> HttpResponse:
    tried = Delivery.objects.filter(channel=OuterRef("pk"), attempts__gt=0).order_by("-pk")
    channels = Channel.objects.annotate(
        uses=Count("alerts"), last_status=Subquery(tried.values("status")[:1])
    )
    context = {"channels": channels.order_by("name"), **record_of(request, Delivery.objects.all())}
    return render(request, "alerts/channels.html", context)


@admin_required
@sensitive_post_parameters(*SECRETS)
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    channel = None if pk is None else get_object_or_404(Channel, pk=pk)
    context: dict[str, object] = {"channel": channel, "name": str(channel or ""), "unreadable": UNREADABLE}
    form = ChannelForm(request.POST if request.method == "POST" else None, instance=channel)
    if form.is_valid():
        if "trial" not in request.POST:
            _save(request, form, "Canal salvo. Envie um teste para conferir.")
            return redirect("alerts:channel", form.instance.pk)
        if _try_and_save(request, form):
            return redirect("alerts:channel", form.instance.pk)
    if channel:
        context |= record_of(request, channel.deliveries.all()) | {"failed": _failed(channel).count()}
    return render(request, "alerts/channel.html", context | {"form": form})


def _save(request: HttpRequest, form: ChannelForm, confirmation: str) -> None:
    is_new, saved = form.instance.pk is None, form.save()
    if is_new:
        audit.record(request, "channel.created", f"Criou o canal “{saved}”, do tipo {saved.service}")
    else:
        changed = "; ".join(str(form[name].label).lower() for name in form.changed_data) or "nada"
        audit.record(request, "channel.changed", f"Alterou o canal “{saved}”: {changed}")
    messages.success(request, confirmation)


def _try_and_save(request: HttpRequest, form: ChannelForm) -> bool:
    """Tests what is on the screen. An address that fails stays there, and does not replace the stored one."""
    channel = form.instance
    delivery = trial_message(str(user_of(request)), None).delivery(channel)
    try_once(channel, delivery)
    audit.record(request, "channel.tested", f"Enviou um teste ao canal “{channel}”")
    tell_outcome(request, channel, delivery)
    if delivery.error and form.has_new_address:
        messages.warning(
            request, "Nada foi salvo. Corrija os dados, ou clique em Salvar canal para usá-los assim."
        )
        return False
    if form.has_changed():
        _save(request, form, "Canal salvo.")
    delivery.save()
    return True


def _failed(channel: Channel) -> QuerySet[Delivery]:
    return channel.deliveries.filter(status=Status.FAILED).exclude(kind="test")


@admin_required
@require_POST
def resend(request: HttpRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    if count := send_again(_failed(channel)):
        counted = wording.counted(count, "mensagem", "mensagens")
        audit.record(request, "alert.resent", f"Reenviou {counted} ao canal “{channel}”")
        messages.success(request, f"De volta à fila: {counted}.")
    return redirect("alerts:channel", pk)


@admin_required
@require_POST
def trial(request: HttpRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    audit.record(request, "channel.tested", f"Enviou um teste ao canal “{channel}”")
    send_trial(request, [channel])
    return redirect("alerts:channel", pk)


@admin_required
@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    channel = get_object_or_404(Channel, pk=pk)
    with transaction.atomic():
        channel.deliveries.filter(status__in=WAITING).update(
            status=Status.FAILED, error="O canal foi excluído."
        )
        audit.record(request, "channel.deleted", f"Excluiu o canal “{channel}”")
        channel.delete()
    messages.success(request, "Canal excluído.")
    return redirect("alerts:channels")
