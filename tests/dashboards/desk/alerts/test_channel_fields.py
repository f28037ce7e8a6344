import io
import logging
import random
import string

import pytest
from django.core.exceptions import ValidationError

from dashboards.desk.alerts.addresses import address_of, fields_of
from dashboards.desk.alerts.models import Channel
from dashboards.desk.alerts.transport import open_service
from tests.support.desk import filled

MAIL = {
    "server": "smtp.exemplo.test",
    "port": "2587",
    "security": "starttls",
    "login": "eu@exemplo.test",
    "password": "s3nh@/?#%40 +",
    "sender": "atalaia+avisos@exemplo.test",
    "recipients": "a+b@exemplo.test, c@exemplo.test",
}


def test_any_login_and_password_reach_the_service_as_typed():
    draw = random.Random(1)
    pieces = [*string.punctuation, " ", "a", "Z", "0", "%40", "%2F", "%25", "://"]
    for _ in range(300):
        typed = MAIL | {
            name: "".join(draw.choices(pieces, k=draw.randint(1, 8))) for name in ("login", "password")
        }
        typed |= {
            "login": typed["login"].strip() or "eu",
            "server": draw.choice(["correio", "127.0.0.1", "gmail.com", "smtp.office365.com"]),
            "security": draw.choice(["starttls", "ssl", "insecure"]),
        }
        assert fields_of(address_of("mail", typed)) == ("mail", typed)


def test_a_bot_writes_to_each_chat_and_an_address_with_more_to_say_is_left_whole():
    typed = {"bot": "123456789:AAE_b-c", "chat": "-1001234567890:7, @plantao"}
    address = address_of("telegram", typed)
    assert open_service(address).targets == [(-1001234567890, 7), ("@plantao", None)]
    assert fields_of(address) == ("telegram", typed)
    mail = "mailto://correio.test?from=eu@exemplo.test&to=a@exemplo.test"
    assert fields_of(mail)[0] == "mail"
    for whole in (
        f"{mail}&cc=b@exemplo.test",
        mail.replace("=eu@exemplo.test", "=Eu <eu@exemplo.test>"),
        f"{address}?silent=yes",
    ):
        assert fields_of(whole) == ("address", {"address": whole})


@pytest.mark.parametrize(
    "mistake",
    [
        {"server": "https://smtp.exemplo.test"},
        {"server": "smtp.exemplo.test?to=x@fora.test"},
        {"port": "70000"},
        {"password": ""},
        {"password": "ação"},
        {"sender": "atalaia"},
        {"recipients": "a@exemplo.test; chefe"},
        {"recipients": " , "},
    ],
)
def test_a_mistake_is_told_at_its_field(mistake):
    with pytest.raises(ValidationError) as refusal:
        address_of("mail", MAIL | mistake)
    assert refusal.value.message_dict.keys() == mistake.keys()


def test_a_stored_password_is_kept_unseen_and_never_sent_to_another_server(desk, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(logged := io.StringIO())])
    client, path = desk.client(desk.admin), "/alertas/canais/1/"
    client.post("/alertas/canais/novo/", filled(client.get("/alertas/canais/novo/"), None, name="A", **MAIL))
    page = client.get(path)
    assert "s3nh" not in page.text and "c@exemplo.test" in page.text
    assert client.post(path, filled(page, None, recipients="d@exemplo.test")).status_code == 302
    assert client.post(path, filled(page, None, port="2525")).status_code == 302  # from the same stale page
    for change in ({"server": "outro.test"}, {"security": "insecure"}):
        assert "digite a senha de novo" in client.post(path, filled(client.get(path), None, **change)).text
    assert fields_of(Channel.objects.get().url)[1] == MAIL | {"recipients": "d@exemplo.test", "port": "2525"}
    assert "Cole o token" in client.post(path, filled(client.get(path), None, kind="telegram")).text
    client.post(path, filled(client.get(path), None, kind="webhook", webhook="https://x.test/segredo"))
    assert "segredo" not in client.get(path).text + logged.getvalue()
    client.post(path, filled(client.get(path), None, name="B"))
    assert Channel.objects.values_list("name", "url").get() == ("B", "https://x.test/segredo")
