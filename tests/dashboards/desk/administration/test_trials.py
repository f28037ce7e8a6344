import time
from datetime import timedelta

from playwright.sync_api import expect

from atalaia.administration.trials import Trials
from atalaia.config.portals import parse_portals
from crawler.options import CrawlOptions
from crawler.portal import Portal
from crawler.scope import Scope, sites_of
from dashboards.desk.administration.contract import Trial
from tests.support.administration import PORTALS, Admin
from tests.support.browser import watched_page
from tests.support.desk import running_desk
from tests.support.portals import serving

_A_TRIAL_MS = 150_000


def finished(ask, name):
    while (trial := ask(name)) == Trial():
        time.sleep(0.1)
    return trial


def test_a_portal_is_probed_tried_added_and_taken_back_on_a_phone(browser, stocked_engine, tmp_path):
    allowed = {"ATALAIA_DESK_ALLOW_PRIVATE_PORTALS": "true", "ATALAIA_CRAWL_DELAY": "0"}
    with serving() as site, running_desk(stocked_engine, tmp_path, allowed) as desk:
        story = site.fill(4, extra='<p class="chapeu">O título de verdade</p>')[0]
        (admin := Admin(desk)).write(PORTALS)
        phone = {"width": 360, "height": 740}
        with watched_page(browser, desk.url, desk.cookie(desk.admin), viewport=phone) as page:
            page.goto("/portais/")
            page.get_by_role("link", name="Adicionar portal").click()
            page.get_by_label("Endereço", exact=True).fill(site.url)
            page.keyboard.press("Enter")
            expect(page.locator(".answer .headline")).to_have_count(3, timeout=_A_TRIAL_MS)
            page.reload()
            expect(page.get_by_text("Cobertura: 100%")).to_be_visible()

            page.get_by_text("Seletores", exact=True).click()
            page.get_by_label("Título").fill("p.chapeu")
            page.get_by_label("Autores").fill(".assinatura")
            page.get_by_label("Página de amostra").fill(site.origin + story.path)
            page.get_by_role("button", name="Testar na página").click()
            expect(page.locator(".answer dd").first).to_have_text("O título de verdade", timeout=_A_TRIAL_MS)
            expect(page.get_by_text("Autores: o seletor não achou nada")).to_be_visible()
            page.go_back()
            expect(page.get_by_label("Endereço", exact=True)).to_have_value(site.url)
            page.go_forward()
            expect(page.get_by_label("Título")).to_have_value("p.chapeu")
            assert page.evaluate("document.documentElement.scrollWidth") == phone["width"]

            page.get_by_role("button", name="Adicionar", exact=True).dblclick()
            expect(page.get_by_text("Adicionou o portal")).to_be_visible()
            *_, added = parse_portals(admin.read(), "")
            assert (added.url, added.selectors["title"], added.public_only) == (site.url, "p.chapeu", False)
            page.get_by_role("link", name="Histórico").click()
            page.on("dialog", lambda question: question.accept())
            page.get_by_role("button", name="Desfazer").click()
            expect(page.get_by_text("Desfez: Adicionou")).to_be_visible()
    assert admin.read() == PORTALS


def test_a_name_that_leads_to_a_private_address_is_not_reached():
    """As when a name that the desk accepted turns out to be, or later becomes, a private one."""
    with serving() as site:
        (portal,) = parse_portals(f"- {{url: 'http://localhost:{site.server_port}', public_only: true}}", "")
        trials = Trials(CrawlOptions())
        name = trials.start(portal, None)
        assert trials.start(portal, None) == name
        assert finished(trials.get, name).report.health.cause == "private_address"
    assert (site.hits, sites_of(portal, Scope.of(portal))[1].named_hosts) == ([], frozenset())


def test_listing_a_private_portal_by_hand_does_not_open_it_to_the_desk(admin):
    with serving() as site:
        admin.write(f"- {{name: Interno, url: '{site.url}'}}")
        assert "rede interna" in admin.send(admin.open("portais/"), "Examinar Interno").words
    assert site.hits == []


def test_a_trial_ends_at_its_time_limit():
    with serving() as site:
        trials = Trials(CrawlOptions(), timedelta(milliseconds=10))
        assert (
            "tempo limite" in finished(trials.get, trials.start(Portal(name="a", url=site.url), None)).failure
        )
