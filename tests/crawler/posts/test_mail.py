"""Against a real Dovecot."""

import io
import textwrap
import uuid
import zipfile
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.posts.imap import Fetched
from crawler.posts.letters import read_letter
from crawler.posts.senders import is_vouched_for
from tests.support.dovecot import PASSWORD, USER, dovecot

SERVER, SENDER = "mx.sesp.example", "imprensa@pc.example"
PASSED = f"{SERVER}; dkim=pass header.d=pc.example; dmarc=pass (p=none) header.from=pc.example"
FILES = Path(__file__).parent / "attachments"


def mail(subject, text="Texto.", sender=SENDER, verdicts=(PASSED,), html=None, files=()):
    message = EmailMessage()
    for verdict in verdicts:
        message["Authentication-Results"] = verdict
    message["From"], message["To"], message["Cc"] = f"Imprensa <{sender}>", f"Marta <{USER}>", "rui@j.example"
    message["Subject"], message["Message-ID"] = subject, f"<{uuid.uuid4()}@pc.example>"
    message.set_content(text, charset="iso-8859-1")
    if html:
        message.add_alternative(html, subtype="html")
    for name, data in files:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


@pytest.fixture(scope="module")
def server():
    with dovecot() as server:
        yield server


@pytest.fixture
def listed(server, follower, monkeypatch):
    monkeypatch.setenv("ATALAIA_SECRET_MAIL", PASSWORD)
    monkeypatch.setenv("SSL_CERT_FILE", str(server.authority))
    keys = {"user": USER, "senders": ["pc.example"], "verified_by": SERVER}
    return lambda folder, origin=f"imaps://localhost:{server.port}", **more: follower.list(
        {"url": f"{origin}/{folder}"} | keys | more
    )


def test_listed_senders_are_read_once_and_their_mail_stays_unread(server, listed, follower):
    folder = "Divulga&AOcA4w-o"
    listed("Divulgação")
    notes = [mail(f"Nota {number}") for number in range(52)]
    notes[0]["Date"] = datetime.now(UTC) - timedelta(hours=2)
    server.deliver(folder, mail("Antiga"), hours_ago=400)
    server.deliver(folder, *notes, mail("Oferta", sender="a@loja.example"), mail("Falsa", verdicts=()))
    first = follower.read()
    assert sorted(article.title for article in first) == sorted(note["Subject"] for note in notes)
    assert (first[0].authors, first[0].source_domain, first[0].backfill) == ((SENDER,), "pc.example", True)
    assert follower.reasons == {"unlisted_sender": 1, "forged_sender": 1}
    assert (follower.read(), follower.health.status, follower.health.cause) == (
        [],
        "warning",
        "forged_sender",
    )
    with server.session() as client:
        assert client.status(folder, "(MESSAGES UNSEEN)")[1][0].endswith(b"(MESSAGES 55 UNSEEN 55)")
        client.delete(folder)

    server.deliver(folder, mail("Operação em Toledo"), notes[0], hours_ago=0)  # numbered from 1 again
    assert [(article.title, article.backfill) for article in follower.read()] == [
        ("Operação em Toledo", False)
    ]


def test_attachments_are_read_and_nothing_tells_who_received_it(server, listed, follower, portal):
    listed("Anexos", f"imap://localhost:{server.plain_port}")
    html = f"""<p>Olá, Marta!</p><div style="display: none">Oculto</div><img src="{portal.url}pixel">
        <p>A Polícia Civil prendeu um homem. <a href="{portal.url}r?quem=42">Fotos</a> em {portal.url}c/42</p>
        <p>A vítima só queria parar de receber ameaças, disse o delegado.</p>
        <p>Cópia a RUI@j.example.</p><p>Este e-mail foi enviado para {USER}.</p>
        <p><a href="{portal.url}sair/42">Cancelar inscrição</a></p>"""
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b"<a>" + b" " * 30_000_000 + b"</a>")
    files = [
        ("bomba.docx", bomb.getvalue()),
        *((path.name, path.read_bytes()) for path in sorted(FILES.iterdir())),
    ]
    files += [("dados.bin", b"\0\1"), ("sexto.pdf", b"")]
    server.deliver("Anexos", mail("Prisão", "Veja em HTML.", html=html, files=files))
    (article,) = follower.read()
    assert article.maintext.splitlines() == [
        f"A Polícia Civil prendeu um homem. Fotos em [link: 127.0.0.1:{portal.server_port}]",
        "A vítima só queria parar de receber ameaças, disse o delegado.",
        "Cópia a [destinatário].",
        "[Anexo não lido, por ser ilegível: bomba.docx]",
        *(f"Apreensão de 40 kg de maconha em Guaíra, na nota em {form}." for form in ("DOC", "DOCX", "PDF")),
        "[Anexo não lido, por não ter texto em PDF ou Word: dados.bin]",
        "[Anexo não lido, pois só os 5 primeiros o são: sexto.pdf]",
    ]
    assert portal.hits == [] and USER not in follower.state()


def test_the_recipients_of_a_quoted_mail_go_too():
    many = ", ".join(f"Repórter {number} <r{number}@j.example>" for number in range(30))
    lines = [
        "Assunto: Prisão de um homem que era procurado por roubo em Toledo",
        f"Para: {textwrap.fill(many, 76)}",
        f"Cc: {many}",
        "Denúncias para: denuncia@pc.example",
        "Para: toda a imprensa",
    ]
    post = post_of(mail("Enc: Prisão", "\n".join(lines)))
    assert post.text.splitlines() == [lines[0], *lines[3:]]


def post_of(raw):
    return read_letter(Fetched(datetime.now(UTC), bytes(raw), True), USER, [SENDER], SERVER).post


def test_news_in_a_footers_words_stays_and_a_bare_link_is_cut():
    news = [
        "Golpistas enviam mensagens e e-mails com link falso para descadastrar o Pix.",
        "O preso obrigou a vítima a sair da lista de espera, em Toledo/PR.",
    ]
    rest = [
        "Se não deseja mais receber nossos e-mails, responda com a palavra sair.",
        "Sair: pc.example/u?e=plantao%40sesp.example.",
    ]
    assert post_of(mail("Golpe", "\n".join(news + rest))).text.splitlines() == [
        *news,
        "Sair: [link: pc.example].",
    ]


@pytest.mark.parametrize("start", ["<html><body><p>Topo</p></body></html>", "<font>linha<br>\n" * 300])
def test_sloppy_html_is_read_to_its_end(start):
    assert post_of(mail("Nota", "", html=f"{start}<p>Um preso.</p>")).text.splitlines()[-1] == "Um preso."


def test_a_sender_may_be_named_by_its_own_address_only():
    head = f"Authentication-Results: {PASSED}\r\nFrom: {SENDER} <{{}}>\r\n\r\nTexto."
    assert post_of(head.format(SENDER).encode()).text == "Texto."
    assert post_of(head.format("outro@golpe.example").encode()).refusal


def test_a_listed_sender_in_a_broken_from_is_refused_aloud():
    raw = f"Authentication-Results: {PASSED}\r\nFrom: Imprensa (PC <{SENDER}>\r\n\r\nTexto."
    assert post_of(raw.encode()).refusal == "forged_sender"


def test_a_head_left_open_hides_only_its_title():
    assert (
        post_of(bytes(mail("Nota", html="<head><title>Modelo</title><main>Dois presos.</main>"))).text
        == "Dois presos."
    )


def test_a_huge_mail_is_left_and_told(server, listed, follower):
    listed("Grandes")
    server.deliver("Grandes", bytes(mail("Vídeo")) + (b"x" * 998 + b"\r\n") * 27_000, mail("Nota"))
    assert ([article.title for article in follower.read()], follower.health.cause) == (
        ["Nota"],
        "unread_posts",
    )


def test_troubles_are_named_and_never_show_the_password(server, listed, follower, monkeypatch, caplog):
    def cause(*entry, **more):
        listed(*entry, **more)
        follower.read()
        assert "vazar" not in f"{follower.health} {follower.state()} {caplog.text}"
        return follower.health.cause

    assert cause("Nenhuma") == "unknown_account"
    assert cause("INBOX", f"imaps://127.0.0.1:{server.port}") == "tls"
    assert cause("INBOX", public_only=True) == "private_address"
    assert cause("INBOX", secret="outra") == "no_secret"
    monkeypatch.setenv("ATALAIA_SECRET_MAIL", "errada-e-nao-pode-vazar")
    assert cause("INBOX") == "token_refused"


@pytest.mark.parametrize(
    ("verdicts", "is_genuine"),
    [
        ([PASSED], True),
        ([f"{SERVER} 1; spf=pass (ok; sim) smtp.mailfrom=volta@pc.example"], True),
        ([f"{SERVER}; dkim=pass header.i=@pc.example; dmarc=none"], True),
        ([f"{SERVER}; dmarc=none", PASSED], False),
        ([PASSED.replace(SERVER, f"{SERVER}.golpe.example")], False),
        ([f"{SERVER}; dkim=pass header.d=golpe.example; spf=pass smtp.mailfrom=a@xpc.example"], False),
        ([f"{SERVER}; spf=pass smtp.mailfrom=a@pc.example; dmarc=fail header.from=pc.example"], False),
        ([f'{SERVER}; spf=fail smtp.mailfrom="a; dkim=pass header.d=pc.example "@golpe.example'], False),
        ([f"{SERVER}; spf=fail (a (b); dkim=pass header.d=pc.example )"], False),
    ],
)
def test_only_our_own_servers_verdict_on_the_senders_own_domain_counts(verdicts, is_genuine):
    head = "".join(f"Authentication-Results: {verdict}\r\n" for verdict in verdicts) + f"From: {SENDER}\r\n"
    assert is_vouched_for(head.encode(), SERVER) == is_genuine
    assert not is_vouched_for(f"{head}From: outro@golpe.example\r\n".encode(), SERVER)


@settings(max_examples=60)
@given(
    st.sampled_from(["Subject", "To", "Date", "Message-ID"]), st.binary(max_size=40), st.binary(max_size=200)
)
def test_a_sloppy_header_or_body_costs_no_mail(name, value, body):
    head = f"Authentication-Results: {PASSED}\r\nFrom: {SENDER}\r\n{name}: ".encode()
    raw = head + b"".join(value.splitlines()) + b"\r\nContent-Type: text/html; charset=x\r\n\r\n" + body
    post = read_letter(Fetched(datetime.now(UTC), raw, True), USER, [SENDER], SERVER).post
    assert post.refusal is None and post.published
