"""Completes a certificate chain that lacks its intermediate, as browsers do.

A certificate says where its issuer's is published. What is fetched from there is used only once it has been
verified up to one of the system's authorities, so it adds nobody to those who are trusted.
"""

from __future__ import annotations

import ssl
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from OpenSSL import crypto

from crawler.fetch.errors import FetchError

_MAX_MISSING = 3
_RETRY_SECONDS = 5 * 60
_READERS: tuple[Callable[[bytes], list[x509.Certificate]], ...] = (
    lambda data: [x509.load_der_x509_certificate(data)],
    x509.load_pem_x509_certificates,
    pkcs7.load_der_pkcs7_certificates,
)


class Chains:
    def __init__(self) -> None:
        self._mended: set[str] = set()
        self._tried_at: dict[str, float] = {}

    def context_for(self, origin: str) -> ssl.SSLContext | None:
        return self._context if origin in self._mended else None

    async def complete(
        self, origin: str, peek: Callable[[], Awaitable[bytes]], fetch: Callable[[str], Awaitable[bytes]]
    ) -> bool:
        """Whether to connect again. `peek` gives the server's own certificate."""
        if time.monotonic() < self._tried_at.get(origin, -_RETRY_SECONDS) + _RETRY_SECONDS:
            return False
        self._tried_at[origin] = time.monotonic()
        with suppress(FetchError, ValueError, x509.InvalidVersion, x509.DuplicateExtension):
            chain = _certificates(await peek())
            for _ in range(_MAX_MISSING):
                chain += _certificates(await fetch(_issuer_address(chain[-1])))
                if intermediates := _verified_intermediates(chain):
                    self._context.load_verify_locations(cadata=intermediates)
                    self._mended.add(origin)
                    return True
        return False

    @cached_property
    def _context(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        context.verify_flags &= ~ssl.VERIFY_X509_PARTIAL_CHAIN  # every connection still goes up to a root
        return context


def _certificates(data: bytes) -> list[x509.Certificate]:
    for read in _READERS:
        with suppress(ValueError):
            return read(data)
    raise ValueError("not a certificate")


def _issuer_address(certificate: x509.Certificate) -> str:
    with suppress(x509.ExtensionNotFound, x509.UnsupportedGeneralNameType):
        for entry in certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess).value:
            address = str(entry.access_location.value)
            if entry.access_method == x509.OID_CA_ISSUERS and address.startswith("http://"):
                return address
    raise ValueError("it does not say where its issuer is")


def _verified_intermediates(chain: list[x509.Certificate]) -> bytes:
    roots, paths = crypto.X509Store(), ssl.get_default_verify_paths()
    leaf, *others = map(crypto.X509.from_cryptography, chain)
    try:
        roots.load_locations(paths.cafile, paths.capath)
        verified = crypto.X509StoreContext(roots, leaf, others).get_verified_chain()
    except (crypto.X509StoreContextError, crypto.Error):
        return b""
    return b"".join(link.to_cryptography().public_bytes(Encoding.DER) for link in verified[1:-1])
