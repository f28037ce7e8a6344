"""The alert channels. Import it only once the desk is open. Their own errors are in Portuguese."""

from __future__ import annotations

from collections.abc import Iterator

from atalaia.doctor.findings import Finding, examine, failed, ok, warning
from dashboards.desk.alerts.messages import trial_message
from dashboards.desk.alerts.models import Alert, Channel
from dashboards.desk.alerts.sending import send_now
from dashboards.desk.alerts.transport import address_problem
from dashboards.desk.encryption import KEY_FILE
from dashboards.desk.runtime import current
from dashboards.desk.transfer import count_unreadable_secrets

_MEND = "mend it in the desk, under Canais de alerta, then add --send to try it"


def check_channels(send: bool) -> Iterator[Finding]:
    if locked := count_unreadable_secrets():
        detail = f"channels and second factors that {current().folder / KEY_FILE} does not open: {locked}"
        yield failed(detail, "put the file that they were saved with back, or fill them in again")
    channels = list(Channel.objects.filter(is_active=True))
    for channel in (channel for channel in channels if not channel.is_unreadable):
        yield from examine("", _check_channel(channel, send), f"{channel}: {_MEND}")
    if mute := sum(alert.is_running and not alert.has_channel for alert in Alert.objects.all()):
        yield warning(f"alerts with no active channel: {mute}", "their owners must choose one in the desk")
    if not any(channel.on_crawler_stop for channel in channels):
        yield warning("nobody is told if the crawler stops", "in the desk, choose a channel for that")


def _check_channel(channel: Channel, send: bool) -> Iterator[Finding]:
    if problem := address_problem(channel.url):
        yield failed(f"{channel}: {problem}", _MEND)
        return
    if send:
        send_now(channel, trial_message("atalaia doctor", None).delivery(channel))
    # One that is being sent for the first time has no outcome yet.
    last = channel.deliveries.exclude(sent_at=None, error="").order_by("-pk").first()
    if last is None:
        yield warning(f"{channel} has never been tried", "add --send, to send each channel a test")
    elif last.sent_at:
        yield ok(f"{channel} took its last message, at {last.sent_at.astimezone():%Y-%m-%d %H:%M}")
    else:
        yield failed(f"{channel} did not take its last message: {last.error}", _MEND)
