"""Bluesky and Mastodon, and through them the loop that every kind shares."""

from datetime import timedelta

import pytest

from atalaia.config.portals import load_portals
from atalaia.demo.setup import serve_demo
from tests.support.networks import Bluesky, Mastodon, as_json, stamp
from tests.support.portals import Answer, redirect

FIRE = "Incêndio atinge depósito no centro de Toledo. Equipes trabalham no local."


@pytest.fixture(params=[Bluesky, Mastodon])
def service(request, serve, follower):
    follower.list(service := request.param(serve()))
    return service


@pytest.fixture
def bluesky(serve, follower):
    follower.list(service := Bluesky(serve()))
    return service


@pytest.fixture
def mastodon(serve, follower):
    follower.list(service := Mastodon(serve()))
    return service


def test_the_first_reading_is_backfill_and_an_outage_loses_and_repeats_nothing(service, follower):
    for number in range(130):
        service.post(f"Aviso {number}", hours_ago=2 + number * 2)
    first = follower.read()
    assert (len(first), {article.backfill for article in first}) == (83, {True})
    assert follower.read() == follower.read(is_thorough=True) == []

    follower.ahead = timedelta(days=1)
    for number in range(120):
        service.post(f"Novo aviso {number}", hours_ago=-number / 6)
    service.trouble = Answer(status=403)
    assert follower.read() == []
    service.trouble = None
    later = follower.read()
    assert sorted(article.maintext for article in later) == sorted(f"Novo aviso {n}" for n in range(120))
    assert not any(article.backfill for article in later)
    assert (later[0].source_kind, later[0].language, follower.health.status) == (service.kind, "pt", "ok")


def test_a_thread_is_one_article_and_nothing_of_other_people_is_kept(service, follower):
    theirs = service.post("Opinião de um leitor", 5, by="leitor")
    service.repost(theirs)
    service.post("Obrigado pelo aviso", 4, parent=theirs)
    second = service.post("Não há feridos.", 2, parent=service.post(FIRE, 3))
    (article,) = follower.read()
    assert (article.title, article.maintext) == (FIRE.partition(".")[0], f"{FIRE}\nNão há feridos.")

    for number in range(12):  # the thread's start is no longer among the latest
        service.post(f"Aviso {number}")
    follower.read(is_thorough=True)
    service.post("Fogo controlado.", 0, parent=second)
    (grown,) = follower.read()
    assert (grown.id, grown.maintext) == (article.id, f"{article.maintext}\nFogo controlado.")
    assert follower.actions == ["changed"]


def test_a_long_thread_is_one_article_with_every_post(service, follower):
    texts, post = [*(f"Parte {number}." for number in range(55)), "12 mortos", "2 mortos", "12 mortos"], None
    for number, text in enumerate(texts):
        post = service.post(text, 5 - number / 20, parent=post)
    assert follower.texts() == ["\n".join(texts)]


@pytest.mark.parametrize("wish", [{"noindex": True}, {"moved": {"url": "https://outro.example/@b"}}])
def test_deletions_are_followed_after_an_account_moves_or_opts_out(mastodon, follower, wish):
    kept, deleted = mastodon.post(FIRE, 2), mastodon.post("Nome divulgado por engano")
    follower.read()
    mastodon.accounts["bombeiros"].update(wish)
    mastodon.edit(kept, "Não é mais para ler")
    mastodon.delete(deleted)
    follower.ahead = timedelta(days=1)
    assert (follower.read(), follower.actions) == ([], ["deleted"])
    assert "engano" not in follower.state() and "Toledo" in follower.state()


def test_edits_and_deletions_are_noticed_long_after_a_post_left_the_latest(service, follower):
    edited, deleted, recent = service.post(FIRE, 50), service.post("Engano", 49), service.post("Teste", 0.1)
    for number in range(12):
        service.post(f"Aviso {number}", 1 + number / 10)
    follower.read()
    service.edit(edited, "Dois feridos em incêndio.")
    service.delete(deleted)
    service.delete(recent)
    assert (follower.read(), follower.actions) == ([], ["deleted"])

    follower.ahead = timedelta(days=20)
    assert follower.texts(is_thorough=True) == ["Dois feridos em incêndio."]
    assert sorted(follower.actions) == ["changed", "deleted"]
    assert "Engano" not in follower.state() and "Teste" not in follower.state()


def test_a_thread_that_loses_its_first_post_keeps_the_rest(service, follower):
    first = service.post("Nome divulgado por engano", 2)
    service.post(FIRE, 1, parent=first)
    (article,) = follower.read()
    service.delete(first)
    (rest,) = follower.read()
    assert (rest.id, rest.maintext, follower.actions) == (article.id, FIRE, ["redacted", "reread"])
    assert "engano" not in follower.state()


def test_a_failing_service_deletes_nothing_until_the_account_has_long_been_gone(mastodon, follower):
    mastodon.post(FIRE)
    follower.read()
    for trouble, actions in ((Answer("Nada", 404), []), (as_json({"error": "Gone"}, 410), ["deleted"])):
        mastodon.trouble = trouble
        assert (follower.read(), follower.read(), follower.actions) == ([], [], [])
        follower.ahead += timedelta(days=4)
        assert (follower.read(), follower.actions) == ([], actions)


def test_a_post_that_only_points_at_a_portal_brings_its_article_instead(service, follower, portal):
    follower.list(service, portal.url)
    story, other = portal.publish(), portal.publish()
    service.link(f"URGENTE: {story.title}. Leia mais #Toledo", f"{portal.origin}{story.path}?utm_source=x")
    service.link(other.paragraphs[0][:200], portal.origin + other.path)
    service.link("Segunda vítima morreu depois da cirurgia, diz delegado", portal.origin + story.path)
    service.link("Veja", f"{portal.url}sumiu", "Caminhão tomba na serra")
    sent = sorted((article.source_kind != "portal", article.title[:23]) for article in follower.read())
    assert sent[:2] == sorted((False, each.title[:23]) for each in (story, other))
    assert [title[:4] for _, title in sent[2:]] == ["Segu", "Veja"]
    fetched = len(portal.hits)
    assert (follower.read(is_thorough=True), len(portal.hits)) == ([], fetched)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (as_json({"error": "AuthRequired"}, 401), "login_needed"),
        (as_json({"error": "NotFound"}, 404), "unknown_account"),
        (Answer("<html>Um portal</html>"), "wrong_kind"),
        (as_json({"outra": "coisa"}), "wrong_kind"),
    ],
)
def test_each_trouble_has_its_cause_and_advice(service, follower, trouble, cause):
    service.trouble = trouble
    follower.read()
    assert (follower.health.status, follower.health.cause) == ("failing", cause)
    assert follower.health.advice and follower.health.advice_label


def test_a_rate_limit_is_kept_until_its_reset(mastodon, follower):
    mastodon.trouble = as_json({"error": "Too many requests"}, 429, **{"X-RateLimit-Reset": stamp(-0.08)})
    for _ in range(2):
        follower.read()
        assert (follower.health.cause, len(mastodon.server.hits)) == ("rate_limited", 2)  # with robots.txt


def test_requests_pass_the_address_guards(mastodon, follower, serve):
    mastodon.trouble = redirect((elsewhere := serve()).url)
    follower.read()
    assert (follower.health.cause, elsewhere.hits) == ("moved", [])
    follower.list({"url": Mastodon(elsewhere).url(), "kind": "mastodon", "public_only": True})
    follower.read()
    assert (follower.health.cause, elsewhere.hits) == ("private_address", [])


def test_an_account_that_hides_from_the_logged_out_is_withdrawn_until_it_shows_again(bluesky, follower):
    bluesky.post(FIRE)
    follower.read()
    bluesky.labels.append({"val": "!no-unauthenticated"})
    bluesky.post("Só para quem entrou", 0)
    assert (follower.read(), follower.actions, follower.health.cause) == ([], ["deleted"], "opted_out")
    assert "Toledo" not in follower.state()
    bluesky.labels.clear()
    assert (len(follower.read()), follower.actions.count("restored")) == (2, 1)


def test_blueskys_links_are_whole_and_its_absurd_dates_and_broken_posts_are_told(bluesky, follower):
    text, link = "Ação 🚒 em orgao.example/nota-mu...", "https://orgao.example/nota-muito-longa"
    place = {"byteStart": text.encode().index(b"orgao"), "byteEnd": len(text.encode())}
    facet = {"index": place, "features": [{"$type": "app.bsky.richtext.facet#link", "uri": link}]}
    bluesky.post(text, facets=[facet], createdAt="0001-01-01T00:00:00Z")
    bluesky.post(["não é texto"])
    (article,) = follower.read()
    assert article.maintext == f"Ação 🚒 em {link}"
    assert timedelta(minutes=59) < article.date_download - article.date_publish < timedelta(minutes=70)
    assert (follower.health.status, follower.health.cause) == ("warning", "unread_posts")


def test_of_mastodon_only_public_threads_are_read_and_noindex_is_honoured(mastodon, follower):
    mastodon.post(
        "Discreto", 2, mastodon.post("Fora da lista", 3, visibility="unlisted"), visibility="unlisted"
    )
    first = mastodon.post("Linha um<br>&lt;b&gt; dois", 2, url="https://outro.example/materia/1")
    mastodon.post("Segue", 1, parent=first, visibility="unlisted")
    (article,) = follower.read()
    assert (article.maintext, article.url) == ("Linha um\n<b> dois\nSegue", f"{mastodon.url()}/{first['id']}")
    mastodon.accounts["bombeiros"]["noindex"] = True
    mastodon.post(FIRE, 0)
    assert (follower.read(), follower.health.cause) == ([], "opted_out")


def test_the_demo_has_an_account_with_threads(follower, tmp_path):
    with serve_demo(tmp_path):
        follower.listed = load_portals(tmp_path / "portals.yaml")
        posts = follower.read(-1)
    assert len(posts) >= 50 and any("\n" in post.maintext for post in posts)
    assert follower.health.status == "ok"
