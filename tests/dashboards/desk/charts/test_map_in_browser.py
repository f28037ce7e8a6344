import re
from datetime import UTC, datetime

from elasticsearch import helpers
from playwright.sync_api import expect

from tests.support.articles import make_article
from tests.support.browser import watched_page

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


def test_a_small_town_is_reached_by_finger_and_by_keyboard(desk, browser):
    now, towns = datetime.now(UTC), ("Curitiba", "Curitiba", "Pinhais", "Colombo", "Maringá", "Guaíra")
    articles = (make_article(municipalities=(t,), date_publish=now, date_download=now) for t in towns)
    stored = ({"_id": article.id, "_source": article.to_document()} for article in articles)
    helpers.bulk(desk.engine.client, stored, index=desk.engine.alias("articles"), refresh=True)
    with watched_page(browser, desk.url, desk.cookie(), **PHONE) as page:

        def tap(town, aside=0):
            shape = page.locator(f".map-towns a[aria-label^='{town}:']")
            shape.scroll_into_view_if_needed()
            box = shape.bounding_box()
            page.touchscreen.tap(box["x"] + box["width"] / 2 + aside, box["y"] + box["height"] / 2)

        page.goto("/")
        tap("Pinhais")  # among three, so the map grows first
        expect(page.locator(".map-readout")).to_have_text("Toque no município")
        assert page.evaluate("document.documentElement.scrollWidth") == 375
        tap("Pinhais")
        expect(page).to_have_url(re.compile("Pinhais"))
        page.goto("/")
        tap("Guaíra", aside=20)  # alone, so a near miss will do
        expect(page).to_have_url(re.compile("Gua%C3%ADra"))

        page.goto("/")
        page.get_by_role("button", name="Ampliar o mapa").focus()
        page.keyboard.press("Tab")
        expect(page.locator(".map-readout")).to_have_text("Curitiba: 2 notícias")
        page.keyboard.press("ArrowDown")
        expect(page.locator(".map-readout")).to_have_text("Colombo: 1 notícia")
        page.keyboard.press("m")
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile("Maring%C3%A1"))
