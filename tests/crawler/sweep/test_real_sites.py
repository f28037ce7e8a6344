"""Habits of real portals that once cost most of their articles. Each test sweeps several builds at once."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.support.blogs import build_blog
from tests.support.crawling import titles
from tests.support.portals import Answer, redirect, xml


def stored_by(crawler, *portals):
    articles = crawler.sweep(*portals)
    return [titles(a for a in articles if a.portal == portal.name) for portal in crawler.portals]


def hidden_but_for_sitemaps(portal, parts):
    """`parts` maps a part's name to its stories and its date in the index."""
    portal.routes |= {"/": portal.page("Capa", "<p>Bem-vindo.</p>"), "/cidade/": Answer(status=404)}
    entries = ""
    for name, (stories, modified) in parts.items():
        portal.routes[f"/{name}"] = portal.sitemap(stories)
        stamp = f"<lastmod>{modified.isoformat()}</lastmod>" if modified else ""
        entries += f"<sitemap><loc>{portal.url}{name}</loc>{stamp}</sitemap>"
    portal.routes["/sitemap.xml"] = xml(f"<sitemapindex>{entries}</sitemapindex>")


def test_a_feedless_blog_of_videos_is_read_by_its_listing_and_its_archive_is_left(crawler, serve):
    portals = [serve() for _ in range(4)]
    built = [build_blog(portal, seed) for seed, portal in enumerate(portals)]
    assert stored_by(crawler, *portals) == [titles(stories) for stories, _ in built]
    assert max(len(portal.hits) for portal in portals) < 90
    for health, (_, videos) in zip(crawler.health(), built, strict=True):
        assert health.missed_reason in (None, "no_body")
        assert set(health.missed_examples) <= {health.url[:-1] + video.path for video in videos}


def test_stories_under_a_folder_named_like_a_feed_are_collected(crawler, serve):
    linked, mapped, paged, news = portals = [serve() for _ in range(4)]
    for portal, folder in zip(portals, ("feed", "rss", "feed", "embed"), strict=True):
        for story in portal.fill(8):
            story.path = f"/{folder}/{'-'.join(story.title.lower().split()[1:6:2])}-{story.number}/"
            story.path = story.path.encode("ascii", "ignore").decode()
    for portal in (mapped, paged, news):
        portal.front_size, portal.routes["/cidade/"] = 0, Answer(status=404)
    mapped.routes["/sitemap.xml"] = mapped.sitemap(mapped.stories)
    dated = news.sitemap(news.stories).body.replace("<lastmod>", "<news><publication_date>")
    news.routes["/sitemap.xml"] = xml(dated.replace("</lastmod>", "</publication_date></news>"))
    paged.menu = '<a href="/feed/">Últimas</a>'
    paged.routes["/feed/"] = paged.listing(paged.stories[:4], '<a href="/feed/page/2/">2</a>')
    paged.routes["/feed/page/2/"] = paged.listing(paged.stories[4:])
    assert stored_by(crawler, *portals) == [titles(portal.stories) for portal in portals]
    assert [linked.paths().count(story.path) for story in linked.stories] == [1] * 8


def test_a_link_named_like_a_page_that_answers_with_a_feed_is_read_as_one(crawler, portal):
    stories, portal.front_size = portal.fill(3), 0
    portal.menu = '<a href="/receba">Receba</a>'
    portal.routes |= {"/cidade/": Answer(status=404), "/receba": portal.feed()}
    assert titles(crawler.sweep(portal)) == titles(stories)


def test_fresh_sitemap_parts_are_read_whatever_their_names(crawler, serve):
    now = datetime.now(UTC)
    long_ago = now - timedelta(days=400)
    by_section, undated, ranges, offsets, daily = portals = [serve() for _ in range(5)]
    recent = [portal.fill(count) for portal, count in zip(portals, (28, 2, 2, 2, 5), strict=True)]
    parts = {f"category/{chr(97 + n // 9)}{chr(97 + n % 9)}.xml": ([s], now) for n, s in enumerate(recent[0])}
    tags = [replace(recent[0][0], path=f"/tema/{name}/") for name in ("furto", "roubo")]
    hidden_but_for_sitemaps(by_section, parts | {"post_tag-sitemap.xml": (tags, now)})
    hidden_but_for_sitemaps(undated, {"sitemaps/categoria-policia.xml": (recent[1], None)})
    names = ("sitemap-195001-200000.xml", "sitemap-200001-205000.xml")
    hidden_but_for_sitemaps(ranges, {names[0]: ([], long_ago), names[1]: (recent[2], now)})
    hidden_but_for_sitemaps(offsets, {"mapa-190001.xml": ([], None), "mapa-200001.xml": (recent[3], None)})
    days = {f"sitemap-{now - timedelta(days=n):%Y-%m-%d}.xml": ([], None) for n in range(40)}
    days |= {f"sitemap-{story.published:%Y-%m-%d}.xml": ([story], None) for story in recent[4]}
    hidden_but_for_sitemaps(daily, days)
    assert stored_by(crawler, *portals) == [titles(stories) for stories in recent]
    assert not any("/tema/" in path for path in by_section.paths())
    assert sum("sitemap-2" in path for path in daily.paths()) <= 9


def test_links_inside_articles_do_not_make_a_healthy_portal_fail(crawler, serve):
    dead, forbidden = portals = serve(), serve()
    forbidden.routes["/robots.txt"] = "User-agent: *\nDisallow: /antigo/"
    for portal in portals:
        for story in portal.fill(5):
            gone = (f"/antigo/{story.number}{n}/uma-noticia-que-saiu-do-ar" for n in range(6))
            story.extra = "".join(
                f'<p><a href="{path}">Relembre o caso de {path} aqui</a></p>' for path in gone
            )
    assert stored_by(crawler, *portals) == [titles(portal.stories) for portal in portals]
    assert sum("/antigo/" in path for path in dead.paths()) > 20
    assert [(health.status, health.cause, health.coverage) for health in crawler.health()] == [
        ("ok", None, 1)
    ] * 2


def test_a_listed_notice_or_section_that_claims_to_be_an_article_is_not_stored(crawler, portal):
    stories = portal.fill(4)
    notice = portal.publish(
        title="Como cuidamos das suas informações",
        path="/como-cuidamos-das-suas-informacoes",
        paragraphs=[
            "Esta Política de Privacidade explica como coletamos e utilizamos os seus dados pessoais "
            "quando você navega em nosso site, nos termos da Lei Geral de Proteção de Dados.",
            "Utilizamos cookies para melhorar a sua experiência. Ao continuar, você aceita estes termos "
            "e pode solicitar a exclusão dos seus dados a qualquer momento.",
        ],
    )
    section = portal.publish(title="Segurança pública", path="/editorias/seguranca-publica")
    notice.head = section.head = '<meta property="og:type" content="article">'
    section.paragraphs = ["Acompanhe a cobertura policial de toda a região, com as ocorrências do dia."]
    section.extra = "".join(f"<div>{portal.teaser(s)}<p>{s.paragraphs[0][:150]}…</p></div>" for s in stories)
    portal.routes["/sitemap.xml"] = portal.sitemap(portal.stories)
    assert titles(crawler.sweep(portal)) == titles(stories)
    assert {notice.path, section.path} <= set(portal.paths())


def test_a_dead_link_that_answers_200_is_missed_and_not_stored(crawler, serve):
    unusual, front, _, numbered = portals = [serve() for _ in range(4)]
    alive = [portal.fill(4) for portal in portals]
    dead = [[portal.publish() for _ in range(2)] for portal in portals]
    stamp = f'<meta property="article:published_time" content="{datetime.now(UTC).isoformat()}">'
    joke = "<h1>Nosso estagiário tropeçou nos cabos outra vez</h1><p>Enquanto ele arruma tudo, aproveite"
    joke = unusual.page("Gazeta", f"{joke} para tomar um café e conhecer outras histórias.</p>", stamp)
    empty = numbered.page("Gazeta", "<article><h1></h1><p>Publicado em 31/12/1969</p><p></p></article>")
    answers = (joke, front.listing(front.stories), redirect("/", 302), empty)
    for portal, stories, answer in zip(portals, dead, answers, strict=True):
        portal.has_feed = True
        portal.routes |= {story.path: answer for story in stories}
    retitled = unusual.publish(
        paragraphs=["A ponte sobre o rio Tibagi segue fechada, sem prazo para reabrir."]
    )
    unusual.routes["/novidades.rss"] = unusual.feed(
        [*alive[0], *dead[0], replace(retitled, title="Defesa Civil interdita ponte depois do temporal")]
    )
    alive[0].append(retitled)
    assert stored_by(crawler, *portals) == [titles(stories) for stories in alive]
    assert [health.missed for health in crawler.health()] == [2] * 4
    assert crawler.health()[0].missed_reason == "soft_404"


def test_text_that_was_encoded_twice_is_stored_as_it_was_written(crawler, portal):
    story = portal.publish(title="Operação apreende armas e munição em São José")
    story.paragraphs[0] = "A ação da polícia começou às 6h — “ninguém ficou ferido”, disse o capitão Álvaro."
    portal.routes[story.path] = portal.story_page(story).encode().decode("latin-1")
    (article,) = crawler.sweep(portal)
    assert (article.title, article.maintext.split("\n")) == (story.title, story.paragraphs)


def test_pages_about_the_site_are_not_fetched_but_a_section_with_such_a_name_is(crawler, portal):
    stories = [*portal.fill(2), portal.publish(100, section="institucional")]
    portal.front_size = 1
    portal.menu = '<a href="/expediente">Expediente</a><a href="/fale-conosco.php">Fale conosco</a>'
    assert titles(crawler.sweep(portal)) == titles(stories)
    assert not {"/expediente", "/fale-conosco.php"} & set(portal.paths())
