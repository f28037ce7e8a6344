"""The way out: Apprise, kept to plain text."""

from __future__ import annotations

import re
import warnings
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, NotifyType
from apprise.plugins.custom_json import NotifyJSON

from dashboards.desk.alerts.messages import line
from dashboards.desk.alerts.models import Delivery
from ir.errors import AtalaiaError
from ir.urls import is_web_url

with warnings.catch_warnings():
    # Apprise's mail plugin looks for imghdr, which Python 3.11 and 3.12 deprecate.
    warnings.filterwarnings("ignore", "'imghdr'", DeprecationWarning)
    from apprise.plugins.email import NotifyEmail

SEND_TIMEOUT_SECONDS = 40
# Apprise waits four seconds for an answer. A slower receiver would take the message, and then get it again.
_ANSWER_TIMEOUT_SECONDS = 20
_TYPES = {"trouble": NotifyType.WARNING, "recovery": NotifyType.SUCCESS}
_ADDRESS = re.compile(r"(https?://\S+)")
_INVISIBLE = "\u200b"
# Chats read mentions, links and formatting even in what is declared plain text.
_CHAT_SYNTAX = str.maketrans(
    {"@": f"@{_INVISIBLE}", "<": "‹", ">": "›", "]": f"]{_INVISIBLE}", "`": "'", "*": "∗", "~": "∼", "|": "¦"}
)


class DeliveryError(AtalaiaError):
    """The channel did not take the message."""


def open_service(url: str) -> NotifyBase | None:
    """None unless Apprise understands the address. Any other web address is taken for a JSON webhook."""
    asset = AppriseAsset(
        app_id="Atalaia",
        app_desc="Atalaia",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        interpret_emojis=False,
        async_mode=False,
    )
    service = Apprise.instantiate(url, asset=asset)
    if service is None and is_web_url(url):
        service = Apprise.instantiate(_webhook(url), asset=asset)
    if service is None or not service.enabled:
        return None
    if "rto=" not in url:
        service.socket_read_timeout = _ANSWER_TIMEOUT_SECONDS
    return service


def describe(service: NotifyBase) -> str:
    """Only mail and webhooks are known to hold a host, rather than a token, in the host's place."""
    if isinstance(service, NotifyEmail):
        return f"E-mail ({service.smtp_host})"
    return f"Webhook ({service.host})" if isinstance(service, NotifyJSON) else str(service.service_name)


def send(url: str, delivery: Delivery) -> None:
    service = open_service(url)
    if service is None:
        raise DeliveryError("Apprise does not understand the channel's address")
    subject, body = delivery.subject, delivery.body
    if isinstance(service, NotifyJSON):
        service.payload_extras |= {
            "id": str(delivery.key),
            "kind": delivery.kind,
            "articles": delivery.articles,
        }
    elif not isinstance(service, NotifyEmail):
        subject, body = defused(subject), _fitted(defused(body), service.body_maxlen - len(subject))
    result = Apprise(service).notify(
        body=body,
        title=subject,
        notify_type=_TYPES.get(delivery.kind, NotifyType.INFO),
        body_format=NotifyFormat.TEXT,
        timeout=SEND_TIMEOUT_SECONDS,
    )
    if not result:
        reasons = dict.fromkeys(entry.message for entry in result.logs())
        raise DeliveryError(line(" ".join(reasons)) or "the service refused the message")


def defused(text: str) -> str:
    pieces = _ADDRESS.split(text)
    pieces[0::2] = [piece.translate(_CHAT_SYNTAX) for piece in pieces[0::2]]
    pieces[1::2] = [quote(address, safe="%/:?#&=+,;!$") for address in pieces[1::2]]
    return "".join(pieces)


def _fitted(body: str, room: int) -> str:
    """Drops whole entries of a list that a chat would refuse, keeping the closing link to the alert."""
    *entries, closing = body.split("\n\n")
    kept = len(entries)
    while (
        kept > 1 and len("\n\n".join([*entries[:kept], "(…)", closing])) > 0.85 * room
    ):  # escaping adds some
        kept -= 1
    return body if kept == len(entries) else "\n\n".join([*entries[:kept], "(…)", closing])


def _webhook(url: str) -> str:
    parts = urlsplit(url)
    # Apprise passes on only the parameters that start with a minus.
    query = urlencode([(f"-{name}", value) for name, value in parse_qsl(parts.query)], quote_via=quote)
    scheme = "jsons" if parts.scheme == "https" else "json"
    return f"{scheme}://{parts.netloc}{parts.path}" + (f"?{query}" if query else "")
