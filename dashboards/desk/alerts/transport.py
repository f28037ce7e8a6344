"""The way out: a channel's address, and a message handed to its service."""

from __future__ import annotations

import hashlib
import logging
import re
from typing import Any
from urllib.parse import urlsplit

from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat, NotifyType
from apprise.plugins.custom_json import NotifyJSON
from apprise.plugins.google_chat import NotifyGoogleChat
from apprise.plugins.telegram import NotifyTelegram
from apprise.utils.parse import is_email, parse_emails

from dashboards.desk.alerts.chats import as_markdown, defused
from dashboards.desk.alerts.failures import DeliveryError, combined
from dashboards.desk.alerts.mail import NotifyEmail, send_mail
from dashboards.desk.alerts.messages import line, shortened
from dashboards.desk.alerts.models import Delivery
from dashboards.desk.alerts.web import watching
from dashboards.desk.encryption import is_sealed
from ir.urls import is_web_url

__all__ = [
    "SEND_TIMEOUT_SECONDS",
    "UNREADABLE",
    "DeliveryError",
    "address_problem",
    "defused",
    "describe",
    "open_service",
    "send",
]

# Apprise's lines quote addresses, secrets and all. Its warnings reach the log through ours, by channel name.
logging.getLogger("apprise").propagate = False

# The wait for each answer. Apprise's own is shorter: a slow server would take a message and get it again.
SEND_TIMEOUT_SECONDS = 40
_TYPES = {"trouble": NotifyType.WARNING, "recovery": NotifyType.SUCCESS}
# Escaping, and the title, take some of a chat's room.
_USABLE_SHARE = 0.85
UNREADABLE = (
    "Os dados deste canal foram cifrados com uma chave que não está neste servidor. Reponha o arquivo "
    "desk/encryption-key na pasta de dados, ou preencha o canal de novo."
)
_UNKNOWN_ADDRESS = (
    "Endereço não reconhecido. Compare com os exemplos da página do canal; no usuário e na senha, escreva "
    "%40 no lugar de @, %2F no lugar de /, %3F no lugar de ? e %23 no lugar de #."
)


def open_service(url: str) -> NotifyBase | None:
    """None unless Apprise understands the address. Any other web address is taken for a JSON webhook."""
    if is_sealed(url):
        return None
    asset = AppriseAsset(
        app_id="Atalaia",
        app_desc="Atalaia",
        app_url="",
        image_url_mask="",
        image_url_logo="",
        interpret_emojis=False,
        async_mode=False,
        # With a deadline Apprise abandons a send that then goes on, in a pool that all channels share.
        service_timeout=0,
    )
    service = Apprise.instantiate(url, asset=asset)
    if service is None and is_web_url(url):
        service = _webhook(url, asset)
    if service is None or not service.enabled:
        return None
    if not _has_option(url, "rto="):
        service.socket_read_timeout = SEND_TIMEOUT_SECONDS
    return service


def address_problem(url: str) -> str:
    """What an admin must mend in a new address, or nothing. Apprise would guess, and send elsewhere."""
    if re.match(r"(mailtos?|https?|jsons?)://[^/?]*@[^/?]*@", url, re.IGNORECASE):
        return "Há mais de um @ antes do servidor. No usuário e na senha, escreva %40 no lugar de @."
    service = open_service(url)
    if service is None:
        return _UNKNOWN_ADDRESS
    if invalid := getattr(service, "invalid_targets", None):
        return f"Destinatário inválido: {line(', '.join(map(str, invalid)))}."
    if isinstance(service, NotifyEmail):
        given = NotifyEmail.parse_url(url)  # type: ignore[no-untyped-call]
        copies = parse_emails(given.get("cc"), given.get("bcc"))  # type: ignore[no-untyped-call]
        if invalid := [copy for copy in copies if not is_email(copy)]:  # type: ignore[no-untyped-call]
            return f"Destinatário de cópia inválido: {line(', '.join(invalid))}."
        if not given["targets"]:
            return "Falta o destinatário. Acrescente to=nome@exemplo.gov.br ao endereço."
        if not service.smtp_host:
            return "Falta o servidor de e-mail, ou o nome dele não é válido."
    if isinstance(service, NotifyTelegram) and not service.targets:
        return "Falta o destinatário. Escreva tgram://TOKEN_DO_BOT/ID_DO_GRUPO."
    return ""


def describe(service: NotifyBase) -> str:
    """Only mail and webhooks are known to hold a host, rather than a token, in the host's place."""
    if isinstance(service, NotifyEmail):
        return f"E-mail ({service.smtp_host})"
    return f"Webhook ({service.host})" if isinstance(service, NotifyJSON) else str(service.service_name)


def send(url: str, delivery: Delivery) -> None:
    """Notes in the delivery each recipient that takes it, and skips those that an earlier attempt reached."""
    if is_sealed(url):
        raise DeliveryError(UNREADABLE)
    service = open_service(url)
    if service is None:
        raise DeliveryError(_UNKNOWN_ADDRESS, is_permanent=True)
    if type(service) is NotifyEmail:
        send_mail(service, delivery)
        return
    _track_recipients(service, delivery)
    with watching(follows_any_redirect=_has_option(url, "redirect=yes")) as failures:
        result = Apprise(service).notify(
            **_content(service, delivery), notify_type=_TYPES.get(delivery.kind, NotifyType.INFO)
        )
    if result:
        return
    failure = combined(failures or [DeliveryError("O serviço não aceitou a mensagem.")])
    if isinstance(service, NotifyJSON):
        failure.is_unanswered = False  # a webhook tells a repeat by its id
    elif said := line(" ".join(dict.fromkeys(entry.message for entry in result.logs()))):
        failure.args = (f"{failure} Detalhes: {said}",)  # they name the recipient
    raise failure


def _content(service: NotifyBase, delivery: Delivery) -> dict[str, Any]:
    if isinstance(service, NotifyJSON):
        extras = {"id": str(delivery.key), "kind": delivery.kind, "articles": delivery.articles}
        service.payload_extras |= extras
        return {"title": delivery.subject, "body": delivery.body, "body_format": NotifyFormat.TEXT}
    is_markdown = service.resolve_format(NotifyFormat.TEXT) == NotifyFormat.MARKDOWN
    written = as_markdown if is_markdown else defused
    title = written(delivery.subject)
    room = int(_USABLE_SHARE * (service.body_maxlen - len(title)))
    content = {"title": title, "body": shortened(written(delivery.body), room)}
    if isinstance(service, NotifyGoogleChat):
        return content  # told its format, Apprise would put &amp; in addresses
    return content | {"body_format": NotifyFormat.MARKDOWN if is_markdown else NotifyFormat.TEXT}


def _track_recipients(service: NotifyBase, delivery: Delivery) -> None:
    """Apprise's services ask before each recipient and tell after it, but remember only within one call."""

    def mark(key: object, per_message: bool) -> str:
        # The slot tells the pieces of a split message apart. It may hold a token, hence the digest.
        return hashlib.sha256(repr(service._slot(key, per_message)).encode()).hexdigest()[:16]

    def is_delivered(key: object, per_message: bool = False) -> bool:
        return mark(key, per_message) in delivery.reached

    def mark_delivered(key: object, per_message: bool = False) -> None:
        delivery.note_reached(mark(key, per_message))

    vars(service).update(is_delivered=is_delivered, mark_delivered=mark_delivered)


def _has_option(url: str, option: str) -> bool:
    """A plain web address has no options: its parameters are the receiver's."""
    return not is_web_url(url) and bool(re.search(f"[?&]{option}", url))


def _webhook(url: str, asset: AppriseAsset) -> NotifyBase | None:
    parts = urlsplit(url)
    service = Apprise.instantiate(
        f"{'jsons' if parts.scheme == 'https' else 'json'}://{parts.netloc}", asset=asset
    )
    if isinstance(service, NotifyJSON):
        # Set afterwards, because Apprise would tidy the path and keep one value for each parameter.
        service.fullpath = parts.path + (f"?{parts.query}" if parts.query else "")
    return service
