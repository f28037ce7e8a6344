"""Real processes all the way: portals, crawler, engine, alert loop, mail server and webhook."""

import functools
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from dashboards.desk.alerts.models import Delivery, Progress
from ir.indices import ensure_indices
from tests.support.alerting import add_alert, announced
from tests.support.articles import make_article
from tests.support.desk import running_desk
from tests.support.searching import store
from tests.support.waiting import wait_until

SHOOTING = (
    "Um tiroteio deixou dois homens feridos na noite de ontem no Jardim Panorama, em Toledo.",
    "Segundo a Polícia Militar, os atiradores chegaram em uma motocicleta vermelha e fugiram pela rodovia.",
    "As vítimas foram levadas ao hospital regional e não correm risco de morrer, informaram os socorristas.",
    "A perícia recolheu doze cápsulas na calçada de uma lanchonete, e as câmeras serão examinadas.",
)
DRILL = (
    "A guarda municipal simulou um tiroteio durante o treinamento anual realizado no ginásio de Irati.",
    "O exercício reuniu quarenta agentes, instrutores convidados e estudantes do curso de enfermagem.",
    "A prefeitura pretende repetir a atividade nas escolas rurais ainda no primeiro semestre.",
    "Os moradores foram avisados com antecedência por carros de som e pelas emissoras de rádio locais.",
)


class Portal(SimpleHTTPRequestHandler):
    def parse_request(self):
        is_parsed = super().parse_request()
        del self.headers["If-Modified-Since"]  # files written within one second would look unchanged
        return is_parsed

    def log_message(self, *_):
        pass


@contextmanager
def portal(folder):
    links = []
    (folder / "noticias").mkdir(parents=True)

    def add(slug, title, paragraphs):
        text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
        date = f'<meta property="article:published_time" content="{datetime.now(UTC).isoformat()}">'
        head = (
            f'<meta charset="utf-8"><meta property="og:type" content="article">{date}<title>{title}</title>'
        )
        page = f"<html><head>{head}</head><body><article><h1>{title}</h1>{text}</article></body></html>"
        (folder / "noticias" / f"{slug}.html").write_text(page, encoding="utf-8")
        links.append(f'<li><a href="/noticias/{slug}.html">{title}</a></li>')
        (folder / "index.html").write_text(
            f"<meta charset='utf-8'><ul>{''.join(links)}</ul>", encoding="utf-8"
        )

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Portal, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield {"name": folder.name, "url": f"http://127.0.0.1:{server.server_port}/", "delay": 0}, add
        server.shutdown()


@pytest.fixture
def publish(atalaia, tmp_path):
    """Puts an article on two portals."""
    with portal(tmp_path / "gazeta") as (gazeta, add), portal(tmp_path / "folha") as (folha, republish):
        atalaia.list_portals(gazeta, folha)
        yield lambda *article: (add(*article), republish(*article))


@pytest.fixture
def desk(atalaia):
    ensure_indices(atalaia.engine)
    atalaia.env |= {"ATALAIA_ALERTS_INTERVAL": "1s", "ATALAIA_ALERTS_FIRST_RETRY": "1s"}
    with running_desk(atalaia.engine, atalaia.folder) as desk:
        yield desk


def sweep(atalaia):
    done = atalaia.run("crawl")
    assert done.returncode == 0, done.stderr


def wait_for_a_round():
    now = datetime.now(UTC)
    wait_until(lambda: (Progress.last() or now) > now, 60)


def test_a_published_article_arrives_by_mail_and_webhook_exactly_once(
    atalaia, desk, publish, mailbox, webhook
):
    add_alert(desk.analyst, "q=tiroteio", mailbox, webhook)
    loop = atalaia.start("alerts")
    publish("guarda-simula-tiroteio-em-irati", "Guarda simula tiroteio em Irati", DRILL)
    sweep(atalaia)
    publish("tiroteio-deixa-dois-feridos", "Tiroteio deixa dois feridos em Toledo", SHOOTING)
    sweep(atalaia)
    assert sum(not article.backfill for article in atalaia.articles()) == 2
    wait_until(lambda: Delivery.objects.filter(status="sent").count() >= 2, 30)

    loop.kill()
    loop.wait()
    loop = atalaia.start("alerts")
    wait_for_a_round()
    loop.terminate()
    assert loop.wait(60) == 0
    subjects = [mail["Subject"] for mail in mailbox.received], [post["title"] for post in webhook.received]
    assert subjects == (["[Plantão] Tiroteio deixa dois feridos em Toledo"],) * 2
    assert Delivery.objects.count() == 2


def test_a_message_in_hand_when_the_loop_is_killed_is_not_lost(atalaia, desk, webhook):
    add_alert(desk.analyst, "q=tiroteio", webhook)
    store(desk.engine, [make_article(id="a", title="Tiroteio")])
    webhook.status = 503
    webhook.is_open.clear()
    loop = atalaia.start("alerts")
    wait_until(lambda: webhook.tried, 60)
    loop.kill()
    loop.wait()
    webhook.status = 200
    webhook.is_open.set()
    atalaia.start("alerts")
    wait_until(lambda: Delivery.objects.get().status == "sent", 60)
    assert announced(webhook) == [["a"]]
    assert len({message["id"] for message in webhook.tried}) == 1
