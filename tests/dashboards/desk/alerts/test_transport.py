import json
from datetime import date
from types import SimpleNamespace

import pytest
import requests

from dashboards.desk.alerts import transport
from dashboards.desk.alerts.messages import incident_line, list_message, shortened, story_message
from dashboards.desk.alerts.models import Delivery
from ir.facts import Facts
from tests.support.alerting import add_alert, add_channel
from tests.support.articles import make_article

HOSTILE = "<script>x</script> @channel [clique](http://golpe.example)\r\nBcc: outro@exemplo.test"


def send(desk, url, *articles):
    alert = add_alert(desk.analyst, "q=x")
    message = (
        list_message(alert, articles, len(articles)) if articles[1:] else story_message(alert, *articles)
    )
    transport.send(url, message.delivery(add_channel(SimpleNamespace(url=url))))


def test_a_portals_text_stays_text_in_mail(desk, mailbox):
    article = make_article(title=f"Prisão {HOSTILE}", description=HOSTILE, url="javascript:alert(1)")
    send(desk, mailbox.url, article)
    send(desk, mailbox.url + "&format=html", article)
    plain, html = mailbox.received
    assert plain.get_content_type() == "text/plain"
    assert plain["Subject"].startswith("[Plantão] Prisão <script>") and plain["Bcc"] is None
    assert "javascript:" not in plain.get_content()
    assert "&lt;script&gt;" in html.get_body(["html"]).get_content()


def test_a_portals_text_mentions_nobody_and_hides_no_link_in_a_chat(desk, webhook):
    article = make_article(title=HOSTILE, url="https://gazeta.example/@all/a](b)?c=1&d=2")
    send(desk, f"mmost://127.0.0.1:{webhook.server_port}/token", article)
    text = webhook.received[0]["text"]
    assert not any(syntax in text for syntax in ("@channel", "@all", "](", "<script"))
    assert "https://gazeta.example/%40all/a%5D%28b%29?c=1&d=2" in text


def test_a_long_list_is_cut_between_entries_to_fit_a_chat(desk, webhook):
    articles = [make_article(title="Tiroteio no centro " * 8) for _ in range(30)]
    send(desk, f"mmost://127.0.0.1:{webhook.server_port}/token", *articles)
    (message,) = webhook.received
    assert len(message["text"]) < 4000 and message["text"].endswith("/alertas/1/")


def test_a_plain_web_address_is_a_webhook_that_keeps_its_parameters(desk, webhook):
    article = make_article()
    send(desk, webhook.url + "?chave=a%2Bb", article)
    assert webhook.paths == ["/avisos?chave=a%2Bb"]
    assert webhook.received[0]["articles"][0]["url"] == article.url


@pytest.mark.parametrize(
    "url", ["", "plantao@exemplo.test", "nada://x", "tgram://", "http://[x", "file:///a"]
)
def test_what_is_no_channel_is_not_opened(url):
    assert transport.open_service(url) is None


def test_a_description_holds_no_secret():
    urls = [
        "tgram://123456789:segredo_abc/42",
        "mailtos://eu:segredo@smtp.exemplo.test",
        "https://x.example/segredo",
    ]
    described = [transport.describe(transport.open_service(url)) for url in urls]
    assert described == ["Telegram", "E-mail (smtp.exemplo.test)", "Webhook (x.example)"]


@pytest.mark.parametrize("rest", ["?flag&x=1&x=2", "/?vazio=&porto=1&a=b+c", "//a;b,c/"])
def test_a_webhook_is_called_at_the_very_address_given(desk, webhook, rest):
    transport.send(webhook.url + rest, Delivery(subject="a", body="b"))
    assert webhook.paths == ["/avisos" + rest]


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("mailtos://eu@exemplo.test:senha@smtp.exemplo.test?to=a@exemplo.test", "%40"),
        ("mailtos://eu:se@nha@smtp.exemplo.test?to=a@exemplo.test", "%40"),
        ("mailtos://eu:senha@smtp.exemplo.test?from=eu@exemplo.test", "Falta o destinatário"),
        ("mailto://correio.test?from=eu@exemplo.test&to=plantao", "Destinatário inválido: plantao"),
        ("mailto://correio.test?from=eu@exemplo.test&to=a@exemplo.test&cc=chefe", "cópia inválido: chefe"),
        ("tgram://123456789:abc_def", "Falta o destinatário"),
        ("mailtos://eu%40exemplo.test:senha@smtp.exemplo.test?from=eu@exemplo.test&to=a@exemplo.test", ""),
        ("mailto://correio.test/a@exemplo.test/b@exemplo.test?from=eu@exemplo.test", ""),
        ("mailto://correio:25?from=eu@exemplo.test&to=a@exemplo.test,b@exemplo.test", ""),
        ("https://eu:senha@x.example/@a/@b", ""),
    ],
)
def test_an_address_that_would_send_elsewhere_or_to_nobody_is_refused(url, problem):
    found = transport.address_problem(url)
    assert problem in found and bool(found) == bool(problem)


@pytest.fixture
def posted(monkeypatch):
    """The payloads for services whose host is fixed. Nothing is sent."""
    payloads = []

    def post(url, data, **_):
        payloads.append(json.loads(data))
        return SimpleNamespace(status_code=200, content=b"{}", headers={})

    monkeypatch.setattr(requests, "post", post)
    return payloads


def text_of(payload):
    return payload.get("text") or payload["attachments"][0]["content"]["body"][-1]["text"]


@pytest.mark.parametrize("url", ["gchat://sala/chave/token", "workflows://teams.invalid/fluxo/assinatura"])
def test_markdown_chats_get_whole_addresses_and_keep_their_links_when_cut(desk, posted, url):
    address = "https://gazeta.example/tiro-no-centro_2.html?a=1&b=c+d#fim"
    articles = [
        make_article(title="# Tiro _no_ centro. " * 8, url=address, maintext="a " * 300) for _ in range(30)
    ]
    send(desk, url, articles[0])
    send(desk, url, *articles)
    story, listed = map(text_of, posted)
    for text in (story, listed):
        assert address in text and "\\" not in text and "_no_" not in text and "\n#" not in "\n" + text
    assert f"E mais {30 - listed.count('• ')}. Veja todos: {desk.url}/alertas/" in listed


def test_a_story_that_is_too_long_for_a_chat_loses_its_summary_and_not_its_links(desk):
    article = make_article(maintext="Resumo comprido. " * 30)
    text = shortened(story_message(add_alert(desk.analyst, "q=x"), article).body, 300)
    assert "Resumo" not in text and all(part in text for part in (article.title, article.url, "/alertas/1/"))


@pytest.mark.parametrize(
    ("facts", "text"),
    [
        (Facts(kind="furto"), "Furto"),
        (
            Facts(kind="homicidio", municipality="Toledo", date=date(2026, 12, 5), dead=1, injured=2),
            "Homicídio em Toledo, 05/12/2026: 1 morto, 2 feridos",
        ),
        (
            Facts(kind="apreensao_drogas", municipality="Guaíra", guessed=("municipality",), drugs_kg=1200.5),
            "Apreensão de drogas em Guaíra (provável): 1.200,5 kg de drogas",
        ),
        (
            Facts(kind="roubo", elsewhere="Joinville", arrested=3, drugs_kg=10),
            "Roubo em Joinville: 3 presos, 10 kg de drogas",
        ),
    ],
)
def test_an_incident_is_stated_in_one_line(facts, text):
    assert incident_line(facts) == text
