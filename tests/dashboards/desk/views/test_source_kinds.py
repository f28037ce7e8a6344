from dataclasses import replace
from datetime import UTC, datetime

from ir.erasure import erase
from ir.regions import NO_REGIONS
from tests.support.articles import make_article
from tests.support.newsroom import href, select, texts
from tests.support.searching import store


def test_analysts_filter_by_kind_of_source_and_see_where_a_post_came_from(desk):
    released = make_article(title="Tiroteio no portal")
    post = make_article(title="Tiroteio na rede", source_kind="bluesky")
    mail = make_article(title="Tiroteio por carta", source_kind="mail", authors=("imprensa@pc.example",))
    mail = replace(mail, url="https://mail.invalid/pc.example/1")
    store(desk.engine, [post, mail])
    document = {name: value for name, value in released.to_document().items() if name != "source_kind"}
    desk.engine.client.index(index=desk.engine.alias("articles"), id=released.id, body=document, refresh=True)

    client = desk.client()
    everything = client.get("/busca/")
    for label, article in (("Portal", released), ("Bluesky", post), ("E-mail", mail)):
        chosen = client.get(href(everything, ".facets section:last-of-type a", label))
        typed = client.get("/busca/", {"q": f"tipo_de_fonte:{label}"})
        assert texts(chosen, ".headline") == texts(typed, ".headline") == [article.title]

    page = client.get(f"/noticia/{mail.id}/")
    assert "enviado por imprensa@pc.example" in texts(page, "article .meta")[0]
    assert not select(page, "a[href*='.invalid']")
    erase(desk.engine, {post.id: datetime.now(UTC)}, NO_REGIONS)
    assert "O autor apagou" in texts(client.get(f"/noticia/{post.id}/"), "article .notice")[0]
