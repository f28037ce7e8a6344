"""The files that admins edit here, and the words for each."""

from __future__ import annotations

from dataclasses import dataclass

from django.http import Http404
from django.urls import reverse

from dashboards.desk.administration.contract import FILE_NAMES, Administration, File
from dashboards.desk.runtime import current


@dataclass(frozen=True)
class Section:
    file: File
    slug: str
    title: str
    noun: str  # with its article
    nouns: str  # for counting: one, and many
    effect: str  # what follows an edit
    removal: str = ""  # what removing an entry means

    @property
    def file_name(self) -> str:
        return FILE_NAMES[self.file]

    @property
    def url(self) -> str:
        return reverse(f"administration:{self.file}")


_FILTERS = "Buscas salvas e alertas que dependem disso deixam de encontrar notícias."
SECTIONS = {
    section.file: section
    for section in (
        Section(
            "portals",
            "portais",
            "Portais",
            "o portal",
            "portal,portais",
            "A coleta segue a lista sozinha, sem reiniciar nada.",
            "As notícias já coletadas continuam guardadas.",
        ),
        Section(
            "regions",
            "regioes",
            "Regiões",
            "a região",
            "região,regiões",
            "Vale também para as ocorrências já guardadas.",
            _FILTERS,
        ),
        Section(
            "topics", "temas", "Temas", "o tema", "tema,temas", "Já vale para as notícias novas.", _FILTERS
        ),
        Section(
            "synonyms",
            "sinonimos",
            "Sinônimos",
            "a regra",
            "regra,regras",
            "Vale também para as notícias já guardadas.",
        ),
    )
}


def administration() -> Administration:
    if (provided := current().administration) is None:
        raise Http404
    return provided
