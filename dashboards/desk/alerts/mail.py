"""E-mail. Apprise reads the address and composes; the dialogue is ours, as it hides the server's answers."""

from __future__ import annotations

import re
import smtplib
import ssl
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import parseaddr

from apprise import NotifyFormat
from apprise.attachment.memory import AttachMemory
from apprise.conversion import convert_between

from dashboards.desk.alerts.failures import DeliveryError, combined, connection_cause
from dashboards.desk.alerts.messages import line
from dashboards.desk.alerts.models import Delivery

with warnings.catch_warnings():
    # Apprise's mail plugin looks for imghdr, which Python 3.11 and 3.12 deprecate.
    warnings.filterwarnings("ignore", "'imghdr'", DeprecationWarning)
    from apprise.plugins.email import NotifyEmail

__all__ = ["NotifyEmail", "send_mail"]

_MESSAGE_ID = re.compile(r"^Message-ID:\s*<[^@]*", re.MULTILINE)
_TLS_REQUIRED = (530, 538)
_QUIT_SECONDS = 2
# A server may scan a message for minutes before it confirms (RFC 5321, 4.5.3.2.6). Tests do not wait.
_CONFIRMATION_TIMEOUTS = 8


def send_mail(service: NotifyEmail, delivery: Delivery) -> None:
    """To each recipient that has neither taken nor refused it. Raises unless all of them have it by now."""
    failures: list[DeliveryError] = []
    try:
        with _session(service) as smtp:
            _send_copies(smtp, service, delivery, failures)
    except DeliveryError as failure:
        failures.append(failure)
    except OSError as error:  # smtplib's own errors among them
        failures.append(_session_failure(error, service))
    failures += [DeliveryError(reason, is_permanent=True) for reason in delivery.refused.values()]
    if failures:
        raise combined(failures)


@contextmanager
def _session(service: NotifyEmail) -> Iterator[smtplib.SMTP]:
    context = ssl.create_default_context()
    if not service.verify_certificate:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    host, port, timeout = service.smtp_host, service.port or 0, service.socket_read_timeout
    if service.secure_mode == "ssl":
        smtp: smtplib.SMTP = smtplib.SMTP_SSL(host, port, timeout=timeout, context=context)
    else:
        smtp = smtplib.SMTP(host, port, timeout=timeout)
    with closing(smtp):
        if service.secure_mode == "starttls":
            smtp.ehlo_or_helo_if_needed()
            if not smtp.has_extn("starttls"):
                raise DeliveryError(
                    f"O servidor {host} não oferece TLS (STARTTLS) na porta {port}. Confira a porta; "
                    "para um servidor interno sem TLS, escolha a segurança Nenhuma (mailto://)."
                )
            smtp.starttls(context=context)
        smtp.ehlo_or_helo_if_needed()
        if service.user and service.password:
            _log_in(smtp, service.user, service.password)
        yield smtp
        with suppress(OSError):  # every outcome is known by now
            if smtp.sock:
                smtp.sock.settimeout(_QUIT_SECONDS)
            smtp.quit()


def _log_in(smtp: smtplib.SMTP, user: str, password: str) -> None:
    if not smtp.has_extn("auth"):
        advice = (
            "Ele deve exigir TLS: escolha STARTTLS, ou use mailtos://."
            if smtp.has_extn("starttls")
            else "Confira a porta."
        )
        raise DeliveryError(f"O servidor de e-mail não aceita usuário e senha nesta conexão. {advice}")
    if not (user + password).isascii():
        raise DeliveryError("O usuário e a senha do e-mail não podem ter acentos.", is_permanent=True)
    smtp.login(user, password)


def _send_copies(
    smtp: smtplib.SMTP, service: NotifyEmail, delivery: Delivery, failures: list[DeliveryError]
) -> None:
    sender, settled = str(service.from_addr[1]), {*delivery.reached, *delivery.refused}
    for addresses, text in _copies(service, delivery):
        if not (wanted := [address for address in addresses if address not in settled]):
            continue
        settled.update(wanted)  # Apprise repeats the Cc and Bcc in every copy
        code, answer = smtp.mail(sender)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, answer, sender)
        answers = {address: smtp.rcpt(address) for address in wanted}
        if accepted := [address for address, (code, _) in answers.items() if code < 300]:
            answers |= dict.fromkeys(accepted, _hand_over(smtp, text, is_patient=delivery.kind != "test"))
        for address, (code, answer) in answers.items():
            reason = f"O servidor {'recusou' if code >= 500 else 'adiou'} a mensagem para {address}"
            if code < 300:
                delivery.note_reached(address)
            elif code >= 500:
                delivery.note_refused(address, f"{reason} {_quoted(code, answer)}.")
            else:
                failures.append(DeliveryError(f"{reason} {_quoted(code, answer)}."))
        if not accepted:
            smtp.rset()


def _hand_over(smtp: smtplib.SMTP, text: str, is_patient: bool) -> tuple[int, bytes]:
    if smtp.sock and is_patient:
        smtp.sock.settimeout(smtp.timeout * _CONFIRMATION_TIMEOUTS)
    try:
        return smtp.data(text)
    except smtplib.SMTPServerDisconnected as error:
        raise DeliveryError(
            "O servidor de e-mail não confirmou o recebimento; a mensagem pode ter chegado.",
            is_unanswered=True,
        ) from error


def _copies(service: NotifyEmail, delivery: Delivery) -> Iterator[tuple[list[str], str]]:
    """Each keeps its Message-ID on every attempt, by which mailboxes can drop a repeat."""
    form = service.resolve_format(NotifyFormat.TEXT)
    copies = NotifyEmail.prepare_emails(
        subject=delivery.subject,
        body=convert_between(NotifyFormat.TEXT, form, delivery.body),  # type: ignore[no-untyped-call]
        notify_format=form,
        from_addr=service.from_addr,
        to=service.targets,
        cc=service.cc,
        bcc=service.bcc,
        reply_to=service.reply_to,
        smtp_host=service.smtp_host,
        attach=_attachments(delivery),
        headers={"X-Application": service.app_id} | service.headers,
        names=service.names,
        pgp=service.pgp,
        pgp_mode=service.pgp_mode,
    )
    for number, copy in enumerate(copies):
        addresses = list(dict.fromkeys(parseaddr(address)[1] for address in copy.to_addrs))
        yield addresses, _MESSAGE_ID.sub(f"Message-ID: <{delivery.key}.{number}", copy.body, count=1)


def _attachments(delivery: Delivery) -> list[AttachMemory]:
    """A briefing's file, which the briefing's app keeps."""
    file = getattr(delivery, "attachment", None)
    if file is None:
        return []
    if file.content is None:
        raise DeliveryError("O anexo ainda está sendo refeito.")
    return [AttachMemory(bytes(file.content), file.name, file.media_type)]  # type: ignore[no-untyped-call]


def _session_failure(error: OSError, service: NotifyEmail) -> DeliveryError:
    if not isinstance(error, smtplib.SMTPResponseException):
        cause = connection_cause(error, f"{service.smtp_host}:{service.port}")
        if isinstance(error, smtplib.SMTPServerDisconnected) and service.secure_mode != "ssl":
            cause += " Se a porta usa TLS desde o início, como a 465, escolha a segurança SSL/TLS (mode=ssl)."
        return DeliveryError(cause)
    code = error.smtp_code
    if code < 500:
        cause = "não pôde atender agora"
    elif code in _TLS_REQUIRED:
        cause = "exige TLS (STARTTLS, ou mailtos://), ou usuário e senha"
    elif isinstance(error, smtplib.SMTPAuthenticationError):
        cause = "recusou o usuário ou a senha"
    elif isinstance(error, smtplib.SMTPSenderRefused):
        cause = f"recusou o remetente {error.sender}"
    else:
        cause = "recusou o envio"
    return DeliveryError(
        f"O servidor de e-mail {cause} {_quoted(code, error.smtp_error)}.", is_permanent=code >= 500
    )


def _quoted(code: int, answer: bytes | str) -> str:
    return f"({code} {line(answer if isinstance(answer, str) else answer.decode(errors='replace'), 160)})"
