"""A channel's address, made from the fields of its form and read back into them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

from dashboards.desk.alerts.mail import NotifyEmail
from dashboards.desk.alerts.transport import address_problem, open_service
from ir.urls import is_web_url

FIELDS = {
    "mail": ("server", "port", "security", "login", "password", "sender", "recipients"),
    "telegram": ("bot", "chat"),
    "webhook": ("webhook",),
    "address": ("address",),
}
SECRETS = ("password", "bot", "webhook", "address")
PORTS = {"starttls": 587, "ssl": 465, "insecure": 25}

_SERVER = re.compile(r"[a-z0-9]([a-z0-9._-]*[a-z0-9])?", re.IGNORECASE | re.ASCII)
_BOT = r"[0-9]+:[A-Za-z0-9_-]+"
# A group's or a person's number, perhaps with that of a topic; or a public channel's name.
_CHAT = r"-?[0-9]{1,32}(?::[0-9]+)?|@[A-Za-z][A-Za-z0-9_]+"
_TELEGRAM = re.compile(rf"tgram://({_BOT})((?:/(?:{_CHAT}))+)/?")
_MAIL_OPTIONS = {"from", "to", "smtp", "mode"}


def address_of(kind: str, fields: Mapping[str, str]) -> str:
    """Raises a ValidationError with what to mend in each field."""
    build = {"mail": _mail, "telegram": _telegram, "webhook": _webhook}.get(kind, _raw)
    problems: dict[str, str] = {}
    address = build(fields, problems)
    if not problems and (problem := address_problem(address)):
        problems[FIELDS[kind][-1]] = problem
    if problems:
        raise ValidationError(problems)
    return address


def fields_of(address: str) -> tuple[str, dict[str, str]]:
    """Its kind and fields. An address that says more than the fields can is left whole."""
    if is_web_url(address):
        return "webhook", {"webhook": address}
    if telegram := _TELEGRAM.fullmatch(address):
        return "telegram", {"bot": telegram[1], "chat": ", ".join(telegram[2].split("/")[1:])}
    service = open_service(address)
    if type(service) is NotifyEmail and _is_plain(service, address):
        security, sender = str(service.secure_mode), str(service.from_addr[1])
        # What was left blank stays blank, so that it follows a change of the security or of the login.
        return "mail", {
            "server": service.smtp_host,
            "port": "" if service.port == PORTS[security] else str(service.port),
            "security": security,
            "login": service.user or "",
            "password": service.password or "",
            "sender": "" if sender == service.user else sender,
            "recipients": ", ".join(mailbox for _, mailbox in service.targets),
        }
    return "address", {"address": address}


def _is_plain(service: NotifyEmail, address: str) -> bool:
    names = {service.from_addr[0], *(name for name, _ in service.targets)} - {False, service.app_id}
    return not names and parse_qs(urlsplit(address).query).keys() <= _MAIL_OPTIONS


def _mail(fields: Mapping[str, str], problems: dict[str, str]) -> str:
    server, login, password = fields["server"], fields["login"], fields["password"]
    security = fields["security"] or "starttls"
    port, sender = fields["port"] or str(PORTS[security]), fields["sender"] or login
    recipients = _listed(fields["recipients"])
    if not _SERVER.fullmatch(server):
        problems["server"] = "Escreva só o nome do servidor, como smtp.exemplo.gov.br."
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536):
        problems["port"] = "A porta é um número de 1 a 65535."
    if bool(login) != bool(password):
        problems["password" if login else "login"] = "Preencha o usuário e a senha, ou nenhum dos dois."
    for name in ("login", "password"):
        if not (fields[name].isascii() and fields[name].isprintable()):
            problems[name] = "O usuário e a senha do e-mail não podem ter acentos."
    if not _is_mailbox(sender):
        problems["sender"] = "Escreva o e-mail de quem envia, como atalaia@exemplo.gov.br."
    if wrong := [each for each in recipients if not _is_mailbox(each)]:
        problems["recipients"] = f"Isto não é um e-mail: {', '.join(wrong)}."
    elif not recipients:
        problems["recipients"] = "Escreva pelo menos um e-mail."
    account = f"{quote(login, safe='')}:{quote(password, safe='')}@" if login else ""
    # Told the server by `smtp`, Apprise does not replace it with a provider's that it knows.
    options = {"smtp": server, "mode": security, "from": sender, "to": ",".join(recipients)}
    scheme = "mailto" if security == "insecure" else "mailtos"
    return f"{scheme}://{account}{server}:{port}?{urlencode(options, quote_via=quote)}"


def _telegram(fields: Mapping[str, str], problems: dict[str, str]) -> str:
    chats = _listed(fields["chat"])
    if not re.fullmatch(_BOT, fields["bot"]):
        problems["bot"] = "Cole o token que o @BotFather deu, como 123456789:AAE…"
    if not chats or not all(re.fullmatch(_CHAT, chat) for chat in chats):
        problems["chat"] = "Escreva o número da conversa, como -1001234567890, ou @nome_do_canal."
    return f"tgram://{fields['bot']}/{'/'.join(chats)}"


def _webhook(fields: Mapping[str, str], problems: dict[str, str]) -> str:
    if not is_web_url(fields["webhook"]):
        problems["webhook"] = "Escreva um endereço que comece por https:// ou http://."
    return fields["webhook"]


def _raw(fields: Mapping[str, str], problems: dict[str, str]) -> str:
    if not fields["address"]:
        problems["address"] = "Escreva o endereço."
    return fields["address"]


def _listed(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\s,;]+", text)))


def _is_mailbox(text: str) -> bool:
    try:
        # An internal relay's domain may have no dot.
        EmailValidator(allowlist=re.findall(r"(?<=@)[A-Za-z0-9-]+$", text))(text)
    except ValidationError:
        return False
    return True
