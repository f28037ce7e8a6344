from types import SimpleNamespace

import pytest

from dashboards.desk.alerts import transport
from dashboards.desk.alerts.messages import list_message, story_message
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
