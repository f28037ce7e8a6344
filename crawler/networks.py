"""The networks that Atalaia leaves out, and why."""

from __future__ import annotations

from typing import NamedTuple
from urllib.parse import urlsplit

TELEGRAM_HOSTS = ("t.me", "telegram.me", "telegram.dog")


class LeftOut(NamedTuple):
    english: str
    portuguese: str


_INSTEAD = "List the same publisher's site, feed or press e-mail instead"
_INSTEAD_PT = "Cadastre o site, o feed ou o e-mail de imprensa da mesma instituição."


def _network(name: str, why: str, why_pt: str) -> LeftOut:
    return LeftOut(
        f"Atalaia does not follow {name}: {why}. {_INSTEAD}",
        f"O Atalaia não acompanha o {name}: {why_pt}. {_INSTEAD_PT}",
    )


_META = (
    "Meta's terms prohibit processing its data for law enforcement",
    "os termos da Meta proíbem o uso de seus dados em segurança pública",
)
_BY_DOMAINS = {
    ("instagram.com", "instagr.am"): _network("Instagram", *_META),
    ("facebook.com", "facebook.com.br", "fb.com", "fb.me", "fb.watch"): _network("Facebook", *_META),
    ("threads.net", "threads.com"): _network("Threads", *_META),
    ("x.com", "twitter.com", "t.co"): _network(
        "X",
        "its terms require an Enterprise plan of government users, and bar intelligence bodies",
        "seus termos exigem um plano Enterprise de órgãos públicos e vedam o uso por órgãos de inteligência",
    ),
    ("youtube.com", "youtube.com.br", "youtu.be", "youtube-nocookie.com"): _network(
        "YouTube",
        "its robots.txt disallows channel feeds, and its terms limit keeping its data to 30 days",
        "o robots.txt proíbe ler os feeds dos canais, e os termos limitam a guarda dos dados a 30 dias",
    ),
}
_TELEGRAM_PREVIEW = LeftOut(
    "Atalaia does not read Telegram's web preview: its terms allow programs only as clients or bots. "
    "Have the channel add your bot, and list it as https://t.me/NAME",
    "O Atalaia não lê a prévia do Telegram na web: os termos só permitem programas como clientes ou bots. "
    "Peça ao canal que adicione o bot do Atalaia.",
)


def why_left_out(url: str, kind: str = "portal") -> LeftOut | None:
    """None for an address that may be followed as that kind of source."""
    parts = urlsplit(url)
    host = f".{(parts.hostname or '').rstrip('.')}"

    def is_on(domains: tuple[str, ...]) -> bool:
        return host.endswith(tuple(f".{domain}" for domain in domains))

    if is_on(TELEGRAM_HOSTS) and (kind != "telegram" or parts.path.startswith("/s/")):
        return _TELEGRAM_PREVIEW
    return next((why for domains, why in _BY_DOMAINS.items() if is_on(domains)), None)
