from datetime import timedelta

from crawler.portal import Portal
from ir.urls import article_id
from tests.support.articles import make_article
from tests.support.outside_site import post, post_path
from tests.support.subjects import store


def test_pages_are_saved_in_order_at_the_hosts_pace_and_apart_from_the_articles(saver, site):
    site.publish([3, 1, 2])
    asked = [saver.ask(site.url + post_path(number)) for number in (3, 1, 2)]
    saver.serve(delay=timedelta(seconds=0.4))

    assert [saver.ending(each) for each in asked] == [("done", None, 1)] * 3
    assert site.asked() == ["/robots.txt", *map(post_path, (3, 1, 2))]
    assert site.hits[-1][0] - site.hits[0][0] > 1
    page = saver.saved()[0]
    assert (page.title, page.date_publish.year) == ("Carga 1 é apreendida na ponte", 2019)
    assert (page.portal, page.municipalities) == (site.url.removeprefix("http://"), ("Guaíra",))
    assert not list(saver.engine.scan("articles"))


def test_an_article_or_a_forgotten_page_is_not_fetched_and_an_unchanged_one_is_kept_once(
    saver, site, other_site
):
    site.publish([1, 2, 3])
    other_site.pages["/curto"] = (301, {"Location": site.url + post_path(1)}, "")
    store(saver.engine, [make_article(url=site.url + post_path(2))])
    forgotten = article_id(site.url + post_path(3))
    saver.engine.client.index(index=saver.engine.alias("forgotten"), id=forgotten, body={"id": forgotten})
    addresses = [f"{other_site.url}/curto"] * 2 + [site.url + post_path(number) for number in (1, 2, 3)]
    asked = [saver.ask(url) for url in addresses]
    saver.serve(parallel_requests=1)

    done = [("done", remark, 1) for remark in (None, "unchanged", "unchanged", "collected")]
    assert [saver.ending(each) for each in asked] == [*done, ("failed", "forgotten", 0)]
    assert set(site.asked()) == {"/robots.txt", post_path(1)}
    assert [page.url for page in saver.saved()] == [site.url + post_path(1)]


def test_each_saving_has_the_text_and_the_time_of_its_own_moment(saver, site):
    def save(collection):
        asked = saver.ask(site.url + post_path(1), collection=collection)
        saver.serve()
        return saver.ending(asked)[1], *saver.brought(asked)

    site.publish([1])
    _, first = save("ana")
    remark, same_text = save("bia")
    assert (remark, same_text.maintext) == (None, first.maintext)
    assert same_text.date_download > first.date_download

    site.pages[post_path(1)] = post(1).replace("</p>", " O motorista foi solto.</p>", 1)
    remark, edited = save("ana")
    assert (remark, "foi solto" in edited.maintext) == ("changed", True)
    assert save("ana") == ("unchanged", edited)
    assert {page.id: page for page in saver.saved()} == {page.id: page for page in (first, same_text, edited)}

    del site.pages[post_path(1)]
    assert save("caio") == ("not_found",)


def test_each_failure_names_its_cause_and_does_not_hold_up_the_queue(saver, site):
    site.publish(range(12))
    site.pages |= {
        "/robots.txt": (200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /restrito"),
        "/fechado": (403, {}, ""),
        "/oficio": (200, {"Content-Type": "application/pdf"}, "%PDF"),
        "/enorme": "x" * 1_100_000,
        "/roda": (302, {"Location": "/roda"}, ""),
        "/vazia": "<html><body></body></html>",
    }
    causes = {
        "/restrito": "robots",
        "/vetado": "excluded",
        "/sumiu": "not_found",
        "/fechado": "blocked",
        "/oficio": "not_html",
        "/enorme": "too_large",
        "/roda": "redirect_loop",
        "/vazia": "no_text",
        "/": "listing",
        post_path(1): None,
    }
    stuck = saver.ask(site.url + post_path(2), status="running", attempts=5)
    asked = {path: saver.ask(site.url + path) for path in causes}
    saver.serve(portals=[Portal(name="Blog", url=site.url, exclude=("vetado",))])

    assert {path: saver.ending(each)[1] for path, each in asked.items()} == causes
    assert saver.ending(stuck) == ("failed", "crashed", 0)
    assert not {"/restrito", "/vetado"} & set(site.asked())
    assert [page.portal for page in saver.saved()] == ["Blog"]


def test_loopback_is_refused_by_default_even_when_it_is_a_listed_portal(saver, site):
    site.publish([1])
    port = site.url.rpartition(":")[2]
    hosts = ("127.0.0.1", "localhost", "127.1", "2130706433", "0x7f000001", "[::ffff:127.0.0.1]")
    asked = [saver.ask(f"http://{host}:{port}/", scope) for host in hosts for scope in ("page", "site")]
    saver.serve(portals=[Portal(name="Blog", url=site.url)], allow_private_addresses=False)
    assert {saver.ending(each) for each in asked} == {("failed", "private_address", 0)}
    assert site.hits == []


def test_a_canonical_link_is_followed_only_to_the_pages_own_address(saver, site, other_site):
    claims = {
        "/?p=1": f"{site.url}/carga-1-e-apreendida-na-ponte",
        "/a": f"{other_site.url}/carga-2-e-apreendida-na-ponte",
        "/b": f"{site.url}/",
    }
    for number, (path, claim) in enumerate(claims.items(), 1):
        site.pages[path] = post(number, head=f'<link rel="canonical" href="{claim}">')
        saver.ask(site.url + path)
    saver.serve()
    assert {page.url for page in saver.saved()} == {claims["/?p=1"], f"{site.url}/a", f"{site.url}/b"}
