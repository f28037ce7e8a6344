"""Admins' alerts: a silent portal, an outage, a stopped crawler or engine. Each is told once, and its end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import Q

from dashboards.desk import wording
from dashboards.desk.alerts.messages import Message, desk_link, line
from dashboards.desk.alerts.models import Channel, Incident
from dashboards.desk.runtime import current
from ir.health import STATUS_LABELS, PortalHealth
from ir.outage import UNREACHABLE_CAUSES, is_down, portals_in_outage

_PORTAL = "portal:"
_OUTAGE_OVER = "Os portais voltaram a responder"
_ON_STOP = Q(on_crawler_stop=True)


def report_engine(away_since: datetime | None, now: datetime) -> None:
    if away_since is None:
        _tell("engine", None, "O motor de busca voltou")
    elif now - away_since > current().alerts.crawler_stopped_after:
        detail = (
            f"Ele não responde desde {wording.moment(away_since)}. As notícias coletadas ficam guardadas, "
            "e os alertas saem quando ele voltar."
        )
        _tell("engine", detail, "O motor de busca está fora do ar")


def report_health(reports: Sequence[PortalHealth], now: datetime) -> None:
    if not reports:
        return
    latest = max(report.checked_at for report in reports)
    if now - latest > current().alerts.crawler_stopped_after:
        detail = (
            f"O coletor não dá sinal desde {wording.moment(latest)}, e nenhuma notícia nova está entrando. "
            "No servidor, o comando atalaia status mostra o motivo."
        )
        _tell("crawler", detail, "A coleta parou")
        return
    _tell("crawler", None, "A coleta voltou")
    is_outage = _report_outage(reports, now)
    if is_outage and len(reports) > 1:
        return
    troubles = {report.portal: cause for report in reports if (cause := _trouble(report, now))}
    unreachable = {report.portal for report in reports if report.cause in UNREACHABLE_CAUSES}
    for channel in Channel.objects.filter(is_active=True, on_portal_trouble=True):
        # After an outage the crawler takes a while to try every portal again.
        excused = unreachable if _has_just_heard(channel, _OUTAGE_OVER, now) else set()
        _tell_of_portals(channel, {name: troubles[name] for name in troubles.keys() - excused}, reports)


def _report_outage(reports: Sequence[PortalHealth], now: datetime) -> bool:
    patience = current().alerts.crawler_stopped_after
    unreachable = portals_in_outage([report for report in reports if now - report.checked_at <= patience])
    if not unreachable:
        _tell("outage", None, _OUTAGE_OVER, Q())
        return False
    causes = Counter(report.cause_label or STATUS_LABELS[report.status] for report in unreachable)
    listed = "; ".join(f"{cause} ({count})" for cause, count in causes.most_common(3))
    detail = (
        f"Sem acesso a {len(unreachable)} de {wording.counted(len(reports), 'portal', 'portais')}, e as "
        f"notícias não estão entrando: {listed}. Confira a conexão, o DNS e o proxy do servidor do Atalaia."
    )
    # Where there is only one portal, those who follow portals hear of it by its name.
    audience = (
        _ON_STOP | Q(on_portal_trouble=True) if len(reports) > 1 else _ON_STOP & Q(on_portal_trouble=False)
    )
    _tell("outage", detail, "Os portais estão inacessíveis", audience)
    return True


def _has_just_heard(channel: Channel, subject: str, now: datetime) -> bool:
    patience = current().alerts.crawler_stopped_after
    recent = channel.deliveries.filter(kind="recovery", created_at__range=(now - patience, now + patience))
    return recent.filter(subject__endswith=subject).exists()


def _trouble(report: PortalHealth, now: datetime) -> str:
    if now - report.checked_at > current().alerts.crawler_stopped_after:
        return f"O coletor deste portal não dá sinal desde {wording.moment(report.checked_at)}."
    if not is_down(report) and report.cause != "silent":
        return ""
    cause = (report.cause_label or STATUS_LABELS[report.status]).rstrip(".")
    return f"{cause}. {report.advice_label or ''}"


def _tell(key: str, detail: str | None, subject: str, audience: Q = _ON_STOP) -> None:
    """`detail` while the trouble lasts; None once it is over."""
    channels = Channel.objects.filter(audience, is_active=True)
    for channel in channels.exclude(incidents__key=key) if detail else channels.filter(incidents__key=key):
        with transaction.atomic():
            if detail:
                channel.incidents.create(key=key)
            else:
                channel.incidents.filter(key=key).delete()
            _message(bool(detail), subject, [detail or "Tudo está funcionando de novo."]).delivery(
                channel
            ).save()


def _tell_of_portals(channel: Channel, troubles: Mapping[str, str], reports: Sequence[PortalHealth]) -> None:
    keys = channel.incidents.filter(key__startswith=_PORTAL).values_list("key", flat=True)
    told = {key.removeprefix(_PORTAL) for key in keys}
    new = sorted(troubles.keys() - told)
    statuses = {report.portal: report.status for report in reports}
    mended = sorted(name for name in told - troubles.keys() if statuses.get(name) in ("ok", "warning"))
    over = [_PORTAL + name for name in told if name in mended or name not in statuses]
    if not new and not over:
        return
    with transaction.atomic():
        channel.incidents.filter(key__in=over).delete()
        Incident.objects.bulk_create(Incident(channel=channel, key=_PORTAL + name) for name in new)
        if new:
            entries = [f"• {name}: {troubles[name]}" for name in new]
            _message(True, f"{_portals(new)} sem notícias ou com falha", entries).delivery(channel).save()
        if mended:
            entries = [f"• {name}" for name in mended]
            _message(False, f"{_portals(mended)} de volta", entries).delivery(channel).save()


def _portals(names: Sequence[str]) -> str:
    return f"Portal {names[0]}" if len(names) == 1 else f"{len(names)} portais"


def _message(is_trouble: bool, subject: str, entries: Sequence[str]) -> Message:
    body = "\n\n".join([*map(line, entries), f"Situação dos portais: {desk_link('portals')}"])
    return Message("trouble" if is_trouble else "recovery", f"[Atalaia] {line(subject)}", body)
