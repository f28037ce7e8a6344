import threading

import psutil

from ir.indices import ensure_indices
from ir.save_queue import SaveQueue
from ir.saved import SaveRequest
from tests.support.outside_site import outside_site, post, post_path
from tests.support.waiting import wait_until


def test_a_request_survives_a_killed_crawl_and_the_idle_saver_has_no_children(atalaia):
    ensure_indices(atalaia.engine)
    atalaia.env |= {"ATALAIA_SAVING_ALLOW_PRIVATE_ADDRESSES": "true", "ATALAIA_CRAWL_DELAY": "0s"}
    queue, reached, released = SaveQueue(atalaia.engine), threading.Event(), threading.Event()

    def held_back():
        reached.set()
        released.wait(120)
        return post(2)

    with outside_site() as site:
        site.publish([1, 2, 3])
        site.pages[post_path(2)] = held_back
        request = SaveRequest(url=site.url, scope="site", collection="c")
        queue.add(request)
        saver = atalaia.start("saver")
        assert reached.wait(120), saver.log.read_text()
        (server,) = psutil.Process(saver.pid).children()
        server.kill()
        released.set()
        wait_until(lambda: queue.get(request.id).status == "done", 120)

    assert len(queue.get(request.id).page_ids) == 3
    assert site.asked().count(post_path(1)) == 1
    wait_until(lambda: not psutil.Process(saver.pid).children())
    saver.terminate()
    assert saver.wait(30) == 0
