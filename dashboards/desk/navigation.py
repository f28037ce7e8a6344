"""What the frame around every page shows."""

from __future__ import annotations

from typing import Any, NamedTuple

from django.http import HttpRequest

from dashboards.desk.availability import is_engine_up
from dashboards.desk.runtime import current


class Section(NamedTuple):
    label: str
    path: str
    icon: str


SECTIONS = (
    Section("Panorama", "/", "chart"),
    Section("Ocorrências", "/ocorrencias/", "pin"),
    Section("Boletim", "/boletim/", "print"),
    Section("Busca", "/busca/", "search"),
    Section("Salvas", "/salvas/", "bookmark"),
    Section("Alertas", "/alertas/", "bell"),
    Section("Coleções", "/colecoes/", "folder"),
    Section("Portais", "/portais/", "pulse"),
)


def page_frame(request: HttpRequest) -> dict[str, Any]:
    first_step = request.path.split("/")[1]
    return {
        "sections": SECTIONS,
        "current_section": {"": "/", "noticia": "/busca/", "administracao": "/portais/"}.get(
            first_step, f"/{first_step}/"
        ),
        "kibana_url": current().options.kibana_url,
        # Left uncalled, so that fragments do not ask.
        "is_engine_up": is_engine_up,
    }
