from contextlib import contextmanager

from atalaia.config.portals import load_portals
from atalaia.demo.setup import serve_demo


@contextmanager
def demo_portals(atalaia, count=1):
    """Serves the demo's portals and lists the first `count` of them."""
    with serve_demo(atalaia.config):
        portals = load_portals(atalaia.config / "portals.yaml")[:count]
        atalaia.list_portals(*({"name": p.name, "url": p.url, "delay": "10ms"} for p in portals))
        yield portals
