"""The demo's invented account, on a server that answers as Mastodon does."""

from __future__ import annotations

import json
import random
from datetime import UTC, datetime, timedelta
from http.server import ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from atalaia.quiet_handler import QuietHandler
from ir.article import Document

NAME, PATH = "Bombeiros de Brincadeira", "/@bombeiros"
# A thread begins in each slot, so a restarted demo shows the same posts at the same addresses.
_SLOT = timedelta(hours=3)
_SLOTS = 50
# Seventeen, so that no thread comes back to a town within those slots; and none that the portals tell of.
_TOWNS = (
    *("Matinhos", "Morretes", "Antonina", "Castro", "Palmas", "Lapa", "Tibagi", "Imbituva", "Pitanga"),
    *("Palotina", "Loanda", "Astorga", "Ibaiti", "Goioerê", "Ubiratã", "Capanema", "Mandaguari"),
)
_THREADS = (
    (
        "Incêndio atinge um depósito de recicláveis em {town}. {few} viaturas estão no local.",
        "Atualização: fogo controlado. Ninguém ficou ferido.",
    ),
    ("Alerta de temporal em {town}, com ventos de até {wind} km/h. Em emergência, ligue 193.",),
    (
        "O quartel de {town} abre {wind} vagas para o curso gratuito de primeiros socorros.",
        "As inscrições são feitas no próprio quartel, pelos próximos {few} dias.",
    ),
)


def statuses(origin: str, now: datetime) -> list[Document]:
    """Newest first."""
    last = int(now.timestamp() // _SLOT.total_seconds())
    every = [status for slot in range(last - _SLOTS, last + 1) for status in _thread(slot, origin)]
    return [status for status in reversed(every) if datetime.fromisoformat(status["created_at"]) <= now]


def _thread(slot: int, origin: str) -> list[Document]:
    rng = random.Random(slot)
    facts = {"town": _TOWNS[slot % len(_TOWNS)], "few": rng.randint(3, 9), "wind": rng.randint(40, 90)}
    return [
        {
            "id": f"{slot}{place}",
            "url": f"{origin}{PATH}/{slot}{place}",
            "account": {"id": "1"},
            "created_at": (datetime.fromtimestamp(0, UTC) + (slot + place / 9) * _SLOT).isoformat(),
            "visibility": "public",
            "language": "pt",
            "content": f"<p>{text.format(**facts)}</p>",
            "in_reply_to_id": f"{slot}0" if place else None,
            "in_reply_to_account_id": "1" if place else None,
        }
        for place, text in enumerate(_THREADS[slot % len(_THREADS)])
    ]


def _answer(target: str, origin: str) -> tuple[int, str, str]:
    parts, listed = urlsplit(target), statuses(origin, datetime.now(UTC))
    query, last = parse_qs(parts.query), parts.path.rpartition("/")[2]
    is_id = last.isdecimal() and 1 < len(last) < 9
    status = (
        next((each for each in _thread(int(last[:-1]), origin) if each["id"] == last), None)
        if is_id
        else None
    )
    if status and parts.path.startswith(PATH):
        return 200, "text/html", f"<h1>{NAME}</h1>{status['content']}<hr>Conta inventada do Atalaia."
    older = [status for status in listed if status["id"] < query.get("max_id", ["z"])[0]]
    found = {"lookup": {"id": "1"}, "statuses": older[:40]}.get(last, status)
    if found is None:
        return 404, "application/json", '{"error": "Record not found"}'
    return 200, "application/json", json.dumps(found)


def make_account_server(port: int) -> ThreadingHTTPServer:
    class Handler(QuietHandler):
        def do_GET(self) -> None:
            status, content_type, text = _answer(self.path, f"http://127.0.0.1:{server.server_port}")
            self.reply(status, f"{content_type}; charset=utf-8", text.encode())

    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    return server
