"""Sources that are not portals, as the list names them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atalaia.config.portals import parse_portals, refuse_left_out
from crawler.accounts import service_of
from ir.errors import InputError
from ir.titles import MAX_TITLE_CHARS, title_from

MAILBOX = "{url: 'imaps://imap.example/Imprensa', user: a@b.example, verified_by: mx.example, senders: %s}"


def listed(entry):
    return parse_portals(f"portals:\n  - {entry}\n", "portals.yaml")[0]


@pytest.mark.parametrize(
    ("entry", "kind", "name", "service"),
    [
        ("bsky.app/profile/gazeta.example/", "bluesky", "@gazeta.example", "https://public.api.bsky.app"),
        ("{url: 'b.example/profile/g.example', kind: bluesky}", "bluesky", "@g.example", "https://b.example"),
        ("{url: 's.example/@pm', kind: Mastodon}", "mastodon", "@pm@s.example", "https://s.example"),
        ("https://t.me/c/12345", "telegram", "t.me/c/12345", "https://api.telegram.org"),
        (MAILBOX % "[pc.example]", "mail", "imap.example/Imprensa", "imaps://imap.example"),
        ("https://s.example/@colunista", "portal", "s.example", "https://s.example"),
    ],
)
def test_the_address_tells_the_kind_the_name_and_the_service(entry, kind, name, service):
    portal = listed(entry)
    assert (portal.kind, portal.name, service_of(portal.url, portal.kind)) == (kind, name, service)


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ("{url: a.example, kind: rss}", "unknown kind"),
        ("{url: 's.example/@pm@outro.example', kind: mastodon}", "own server"),
        ("bsky.app/search?q=assalto", "profile/HANDLE"),
        ("{url: a.example, senders: [a.example]}", "for the kind mail"),
        (MAILBOX % "[]", "needs 'senders'"),
        ("imaps://eu:segredo@imap.example/", "under 'user'"),
        ("{url: t.me/canal, secret: '7001234:segredo-segredo-segredo'}", "never the token"),
        ("bots.example/bot7001234:segredo-segredo-segredo/getUpdates", "holds a bot's token"),
    ],
)
def test_a_mistake_is_named_and_no_secret_is_repeated(entry, told):
    with pytest.raises(InputError, match=f"portals.yaml:2: .*{told}") as raised:
        listed(entry)
    assert "segredo" not in str(raised.value)


@pytest.mark.parametrize(
    ("entry", "network"),
    [
        ("https://www.instagram.com/pm/", "Instagram"),
        ("m.facebook.com/pm", "Facebook"),
        ("twitter.com/pm", "X"),
        ("{url: 'youtube.com/feeds/videos.xml?channel_id=1', kind: feed}", "YouTube"),
        ("{url: a.example, feeds: ['https://www.youtube.com/feeds/videos.xml']}", "YouTube"),
        ("t.me/s/canal", "Telegram's web preview"),
    ],
)
def test_a_network_that_is_left_out_fails_the_check_but_not_the_list(entry, network):
    assert listed(entry).feeds == ()
    with pytest.raises(InputError, match=f"portals.yaml:3: .* {network}: .*(terms|robots)"):
        refuse_left_out(f"portals:\n  - fox.com\n  - {entry}\n", "portals.yaml")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("URGENTE!\nCaminhão tomba na BR-277. Pista fechada.", "URGENTE! Caminhão tomba na BR-277"),
        ("Colisão deixa dois feridos na Av. Brasil. Evite", "Colisão deixa dois feridos na Av. Brasil"),
        ("Veja o boletim: https://a.example/b", "Veja o boletim"),
    ],
)
def test_a_title_is_the_opening(text, title):
    assert title_from(text) == title


@given(st.text(max_size=300).filter(str.strip))
def test_any_text_has_a_title_of_one_short_line(text):
    assert 0 < len(title := title_from(text)) <= MAX_TITLE_CHARS + 1 and "\n" not in title
