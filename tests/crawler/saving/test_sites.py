from collections import Counter
from datetime import UTC, datetime, timedelta

from ir.save_queue import delete_documents
from ir.urls import article_id
from tests.support.outside_site import listing, post, post_path


def posts_fetched(site):
    return Counter(path for path in site.asked() if path.startswith("/relatos/"))


def test_a_visit_finds_old_pages_by_links_and_sitemap_and_stays_on_the_site(saver, site, other_site):
    other_site.publish([9])
    outside = other_site.url + post_path(9)
    site.publish([1], ["/page/2", outside, "/saida", "/foto.jpg"])
    site.pages |= {
        "/saida": (302, {"Location": outside}, ""),
        "/page/2": listing([post_path(2)]),
        post_path(2): post(2, [post_path(3), f"{post_path(1)}?utm_source=x"]),
        "/sitemap.xml": f"<urlset><url><loc>{site.url}{post_path(4)}</loc></url></urlset>",
    } | {post_path(number): post(number) for number in (3, 4)}
    first, second = saver.ask(site.url + post_path(1), "site"), saver.ask(site.url, "site")
    saver.serve()

    assert saver.ending(first) == saver.ending(second) == ("done", None, 4)
    assert posts_fetched(site) == Counter(map(post_path, (1, 2, 3, 4)))
    assert other_site.hits == []
    assert "/foto.jpg" not in site.asked()


def test_an_undated_text_is_kept_unless_it_is_in_the_sites_menu(saver, site):
    prose = (
        "<p>Este documento descreve, em linhas gerais, como o trabalho é feito e o que se espera dele.</p>"
    )
    site.publish([1, 2], ["/dossie", "/termos"])
    site.pages |= {post_path(number): post(number, ["/termos"]) for number in (1, 2)}
    for path, title in (("/dossie", "Dossiê"), ("/termos", "Termos de uso")):
        text = "".join(prose.replace("Este", f"O {number}º") for number in range(9))
        site.pages[path] = f"<html><title>{title}</title><body><h1>{title}</h1>{text}</body></html>"
    saver.ask(site.url, "site")
    saver.ask(site.url, "site")
    saver.serve()
    assert [page.title for page in saver.saved() if not page.date_publish] == ["Dossiê"]


def test_a_visit_stops_at_the_cap_and_the_next_one_goes_on(saver, site):
    site.publish(range(7))
    asked = saver.ask(site.url, "site")
    saver.serve(max_site_pages=5)
    assert saver.ending(asked) == ("done", "page_cap", 4)

    saver.queue.update(asked, status="queued", date_finished=None)
    saver.serve(max_site_pages=5)
    assert saver.ending(asked) == ("done", None, 7)
    assert set(posts_fetched(site).values()) == {1}


def test_a_watched_site_brings_its_news_when_due_and_not_what_was_removed(saver, site):
    site.publish([1, 2])
    watched = saver.ask(site.url, "site", watched=True)
    saver.serve()
    now = datetime.now(UTC)
    assert (len(saver.queue.due(now)), len(saver.queue.due(now + timedelta(hours=2)))) == (0, 1)

    delete_documents(saver.engine, "saved", [article_id(site.url + post_path(1))])
    site.publish([3, 2, 1])
    saver.queue.update(watched, date_due=now)
    saver.serve()
    assert saver.ending(watched) == ("done", None, 3)
    assert posts_fetched(site) == Counter(map(post_path, (1, 2, 3)))


def test_a_withdrawn_request_stops_and_leaves_no_page_that_it_had_not_reported(saver, site):
    site.publish(range(5))
    asked = saver.ask(site.url, "site")
    site.pages[post_path(1)] = lambda: saver.queue.withdraw([asked]) or post(1)
    saver.serve()
    assert posts_fetched(site) == Counter(map(post_path, (0, 1)))
    assert [page.url for page in saver.saved()] == [site.url + post_path(0)]


def test_a_site_that_moved_or_has_no_text_fails_with_that_cause(saver, site, other_site):
    site.pages["/"] = (301, {"Location": other_site.url}, "")
    other_site.pages["/"] = listing(["/sumiu"])
    moved, empty = saver.ask(site.url, "site"), saver.ask(other_site.url, "site")
    saver.serve()
    assert (saver.ending(moved), saver.ending(empty)) == (("failed", "moved", 0), ("failed", "no_pages", 0))


def test_a_visit_samples_nothing_and_reads_every_part_of_a_sitemap(saver, site):
    def urlset(paths):
        return "<urlset>" + "".join(f"<url><loc>{site.url}{path}</loc></url>" for path in paths) + "</urlset>"

    parts = {f"/mapa-{number}.xml": number for number in range(6)}
    index = "".join(f"<sitemap><loc>{site.url}{path}</loc></sitemap>" for path in parts)
    site.pages |= {"/": listing([]), "/sitemap.xml": f"<sitemapindex>{index}</sitemapindex>"}
    for path, number in parts.items():
        dead = [f"/relatos/texto-que-saiu-do-ar-{number}{each}" for each in range(7)]
        site.pages |= {
            path: urlset([*dead[:5], post_path(number), *dead[5:]]),
            post_path(number): post(number),
        }
    asked = saver.ask(site.url, "site")
    saver.serve()
    assert saver.ending(asked) == ("done", None, 6)


def test_a_visit_goes_on_from_the_given_page_when_there_is_no_front_page(saver, site):
    site.pages |= {post_path(1): post(1, [post_path(2)]), post_path(2): post(2)}
    asked = saver.ask(site.url + post_path(1), "site")
    saver.serve()
    assert saver.ending(asked) == ("done", None, 2)


def test_a_check_stays_near_the_front_page_and_fails_while_the_site_is_closed(saver, site):
    site.publish([1], ["/page/2"])
    site.pages |= {f"/page/{number}": listing([f"/page/{number + 1}"]) for number in range(2, 6)}
    watched = saver.ask(site.url, "site", watched=True)
    saver.serve()
    saver.queue.update(watched, date_due=datetime.now(UTC))
    saver.serve()
    assert [site.asked().count(f"/page/{number}") for number in (3, 4)] == [2, 1]

    site.pages["/"] = (403, {}, "")
    saver.queue.update(watched, date_due=datetime.now(UTC))
    saver.serve()
    assert saver.ending(watched) == ("failed", "blocked", 1)


def test_another_collection_gets_copies_of_its_own_and_its_removals_hold(saver, site):
    site.publish([1, 2])
    first = saver.ask(site.url, "site")
    second = saver.ask(site.url, "site", collection="outra", watched=True)
    saver.serve()
    theirs, own = (saver.queue.get(each).page_ids for each in (first, second))
    assert len({*theirs, *own}) == 4

    delete_documents(saver.engine, "saved", own[:1])
    saver.queue.update(second, date_due=datetime.now(UTC))
    saver.serve()
    assert (saver.queue.get(second).page_ids, len(saver.saved())) == (own, 3)
