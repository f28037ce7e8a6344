"""A server that sends its own certificate alone."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from typing import NamedTuple

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, pkcs7

from tests.crawler.fetch.test_fetcher import fetch
from tests.support.portals import Answer

pytestmark = pytest.mark.usefixtures("names")


class Issued(NamedTuple):
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    def served(self, encoding=Encoding.DER):
        return Answer(
            self.certificate.public_bytes(encoding), headers={"Content-Type": "application/pkix-cert"}
        )


def issue(name, issuer=None, issuer_at=None, host=None):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(x509.OID_COMMON_NAME, name)])
    signer = issuer.key if issuer else key
    builder = x509.CertificateBuilder(
        issuer.certificate.subject if issuer else subject,
        *(
            subject,
            key.public_key(),
            x509.random_serial_number(),
            now - timedelta(days=1),
            now + timedelta(days=1),
        ),
    ).add_extension(x509.BasicConstraints(host is None, None), critical=True)
    builder = builder.add_extension(
        x509.KeyUsage(True, *[False] * 4, host is None, *[False] * 3), critical=True
    )
    extensions = [
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()),
    ]
    if issuer_at:
        place = x509.AccessDescription(x509.OID_CA_ISSUERS, x509.UniformResourceIdentifier(issuer_at))
        extensions.append(x509.AuthorityInformationAccess([place]))
    if host:
        extensions.append(x509.SubjectAlternativeName([x509.IPAddress(ip_address(host))]))
    for extension in extensions:
        builder = builder.add_extension(extension, critical=False)
    return Issued(builder.sign(signer, hashes.SHA256()), key)


@pytest.fixture
def root(tmp_path, monkeypatch):
    issued = issue("Raiz")
    (tmp_path / "roots.pem").write_bytes(issued.certificate.public_bytes(Encoding.PEM))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
    return issued


@pytest.fixture
def site(serve, tmp_path):
    def start(issuer, issuer_at, host="127.0.0.1"):
        leaf, context = issue("gazeta", issuer, issuer_at, host), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        key = leaf.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        (tmp_path / "leaf.pem").write_bytes(leaf.certificate.public_bytes(Encoding.PEM) + key)
        context.load_cert_chain(tmp_path / "leaf.pem")
        server = serve(tls=context)
        server.routes["/"] = "seguro"
        return server

    return start


def test_missing_intermediates_are_fetched_once_in_any_format(root, site, portal):
    upper = issue("Estadual", root)
    lower = issue("Municipal", upper, f"{portal.url}estadual.p7c")
    bundle = pkcs7.serialize_certificates([upper.certificate], Encoding.DER)
    portal.routes |= {
        "/a.cer": lower.served(),
        "/estadual.p7c": Answer(bundle),
        "/b.pem": upper.served(Encoding.PEM),
    }
    first, second = site(lower, f"{portal.url}a.cer"), site(upper, f"{portal.url}b.pem")
    assert fetch(first.url, first.url, second.url) == [b"seguro"] * 3
    assert portal.paths() == ["/a.cer", "/estadual.p7c", "/b.pem"]


def test_nothing_that_is_fetched_is_trusted_for_it(root, site, portal, serve):
    own_root, honest, hidden = issue("Raiz"), issue("Estadual", root), serve("127.0.0.2")
    forged = issue("Estadual", own_root, f"{portal.url}raiz")
    portal.routes |= {
        "/raiz": own_root.served(),
        "/falsa": forged.served(),
        "/boa": honest.served(),
        "/lixo": "<p>",
    }
    hidden.routes["/"] = honest.served()
    sites = [
        site(own_root, f"{portal.url}raiz"),
        site(forged, f"{portal.url}falsa"),
        site(forged, f"{portal.url}boa"),
        site(honest, f"{portal.url}lixo"),
        site(honest, None),
        site(honest, hidden.url),
        site(honest, f"{portal.url}boa", host="127.0.0.9"),
    ]
    assert fetch(*(server.url for server in sites)) == ["tls"] * len(sites)
    assert not any(server.hits for server in [*sites, hidden])
