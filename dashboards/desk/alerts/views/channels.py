"""The channels, which only admins define."""

from __future__ import annotations

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import admin_required
from dashboards.desk.alerts.forms import ChannelForm
from dashboards.desk.alerts.models import Channel, Delivery, Status
from dashboards.desk.alerts.sending import WAITING
from dashboards.desk.alerts.views.deliveries import record_of, send_trial


@admin_required
def index(request: HttpRequest) -> HttpResponse:
    tried = Delivery.objects.filter(channel=OuterRef("pk"), attempts__gt=0).order_by("-pk")
    channels = Channel.objects.annotate(
        uses=Count("alerts"), last_status=Subquery(tried.values("status")[:1])
    )
    context = {"channels": channels.order_by("name"), **record_of(request, Delivery.objects.all())}
    return render(request, "alerts/channels.html", context)


@admin_required
@sensitive_post_parameters("address")
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    channel = None if pk is None else get_object_or_404(Channel, pk=pk)
    context: dict[str, object] = {"channel": channel, "name": str(channel or "")}
    form = ChannelForm(request.POST if request.method == "POST" else None, instance=channel)
    if form.is_valid():
        saved = form.save()
        if channel:
            changed = "; ".join(str(form[name].label).lower() for name in form.changed_data) or "nada"
            audit.record(request, "channel.changed", f"Alterou o canal “{saved}”: {changed}")
        else:
            audit.record(request, "channel.created", f"Criou o canal “{saved}”, do tipo {saved.service}")
        messages.success(request, "Canal salvo. Envie um teste para conferir.")
        return redirect("alerts:channel", saved.pk)
    if channel:
        context |= record_of(request, channel.deliveries.all())
    return render(request, "alerts/channel.html", context | {"form": form})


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
