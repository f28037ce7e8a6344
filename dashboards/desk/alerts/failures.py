"""Why a message did not go, in Portuguese, and whether trying again could help."""

from __future__ import annotations

import socket
import ssl
from collections.abc import Iterator, Sequence
from datetime import timedelta

from ir.errors import AtalaiaError


class DeliveryError(AtalaiaError):
    """The channel did not take the message, or not for all of its recipients."""

    def __init__(
        self,
        *args: object,
        is_permanent: bool = False,
        is_unanswered: bool = False,
        retry_after: timedelta | None = None,
    ) -> None:
        super().__init__(*args)
        self.is_permanent = is_permanent
        self.is_unanswered = is_unanswered  # it was handed over whole, so it may well have arrived
        self.retry_after = retry_after


def combined(failures: Sequence[DeliveryError]) -> DeliveryError:
    return DeliveryError(
        " ".join(dict.fromkeys(map(str, failures))),
        is_permanent=all(failure.is_permanent for failure in failures),
        is_unanswered=any(failure.is_unanswered for failure in failures),
        retry_after=max((failure.retry_after for failure in failures if failure.retry_after), default=None),
    )


# The first that applies is told, so a class comes before its bases.
_CONNECTION_CAUSES: tuple[tuple[type[BaseException], str], ...] = (
    (socket.gaierror, "O nome de {server} não foi encontrado (DNS). Confira o endereço."),
    (ConnectionRefusedError, "A conexão com {server} foi recusada: a porta está fechada. Confira a porta."),
    (
        ssl.SSLCertVerificationError,
        "O certificado TLS de {server} não foi aceito: está vencido, é de outro nome ou vem de uma "
        "autoridade que o Atalaia não conhece.",
    ),
    (ssl.SSLError, "Não foi possível usar TLS com {server}. Confira se essa porta usa TLS."),
    (TimeoutError, "O servidor {server} não respondeu a tempo."),
    (ConnectionError, "O servidor {server} fechou a conexão antes de responder."),
)


def connection_cause(error: BaseException, server: str) -> str:
    """Never the error's own text, which may quote a token in the address."""
    chain = list(_chain(error))
    for kind, cause in _CONNECTION_CAUSES:
        if any(isinstance(link, kind) for link in chain):
            return cause.format(server=server)
    return f"Não foi possível falar com {server}. Confira o endereço e a rede."


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
