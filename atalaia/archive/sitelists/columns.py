"""Decides which column of a list of portals holds what, by its heading and by its cells."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from atalaia.config.addresses import parse_address
from atalaia.config.delimited import Columns, UnclearColumnError
from ir.analysis.words import fold
from ir.enrich.words import word_set
from ir.errors import InputError
from ir.urls import url_key

_THE_PORTAL = word_set("portal portais site sites veiculo veiculos jornal")
# A heading is known by any of its words, tried in this order: "URL do feed" is the feed.
_HEADINGS = {
    "feeds": word_set("feed feeds rss xmlurl sitemap"),
    "city": word_set("city cidade municipio sede"),
    "tags": word_set("tags tag etiquetas categoria categorias category"),
    "enabled": word_set("enabled ativo habilitado"),
    "timezone": word_set("timezone fuso"),
    "delay": word_set("delay"),
    "url": word_set("url urls link links endereco address dominio domain website homepage"),
    "name": word_set("name nome titulo title fonte") | _THE_PORTAL,
}
ROLES = ("url", "name", "city", "feeds", "tags", "enabled", "timezone", "delay")
# These leave a heading's meaning as it is. Any other word puts it in doubt: "Ativo desde".
_HARMLESS = word_set("""
    a o de do da dos das na no ou e of the or s principal oficial completo web internet eletronico pagina
    inicial home noticias news fantasia origem uf horario atom xml blog radio sim nao n""")
# With one of these, it is about someone or something else: "Nome do contato".
_ELSEWHERE = word_set("""
    contato contact responsavel editor editora dono proprietario owner autor author jornalista reporter
    diretor assessor analista email mail telefone fone phone whatsapp facebook instagram twitter x youtube
    tiktok telegram linkedin rede redes social sociais logo logotipo foto imagem exemplo materia antigo
    anterior old postal fisico comercial obs observacao observacoes""")
_NETWORK = re.compile(
    r"(\w+://)?([\w-]+\.)*((facebook|fb|instagram|twitter|x|youtube|tiktok|linkedin|whatsapp)\.com"
    r"|(t|wa|fb)\.me|youtu\.be)(/|$)",
    re.IGNORECASE,
)
_ANSWERS = word_set("sim nao s n yes no y true false verdadeiro falso x ok tem possui sem nenhum talvez")


@dataclass(frozen=True)
class _Column:
    at: int
    heading: str
    cells: Sequence[str]  # of every row

    @cached_property
    def words(self) -> set[str]:
        return set(_words(self.heading))

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell and not is_answer(cell)]

    @cached_property
    def addresses(self) -> int:
        return sum(is_address(cell) and not _NETWORK.match(cell) for cell in self.filled)

    @property
    def role(self) -> str | None:
        return None if self.words & _ELSEWHERE else role_of(self.heading)

    @property
    def is_plainly_headed(self) -> bool:
        if "nao" in self.words and "sim" not in self.words:  # "Não ativo", but "Ativo (sim/não)"
            return False
        own = _HEADINGS[self.role] if self.role else frozenset()
        return bool(own) and self.words <= own | _HARMLESS | _HEADINGS["name"] | _HEADINGS["url"]

    def may_hold(self, role: str) -> bool:
        if role == "feeds":
            return any(map(is_feed, self.filled))
        return any(self.cells) if role == "enabled" else bool(self.filled)


def choose_columns(
    headings: Sequence[str], body: Sequence[Sequence[str]], chosen: Mapping[str, str], name: str
) -> Columns:
    """`chosen` names a role's column outright, or with "" none. In doubt, raises UnclearColumnError."""
    width = max((at + 1 for cells in (headings, *body) for at, cell in enumerate(cells) if cell), default=1)
    padded = [[*cells, *[""] * width][:width] for cells in (headings, *body)]
    columns = [_Column(at, heading, cells) for at, (heading, *cells) in enumerate(zip(*padded, strict=True))]
    taken: dict[str, int] = {}
    result = Columns(padded[0], taken)
    if unknown := sorted(chosen.keys() - set(ROLES)):
        raise InputError(f"no column can be taken for {unknown[0]!r}; choose among {', '.join(ROLES)}")
    taken |= {role: result.called(written, name) for role, written in chosen.items() if written}
    doubts = []
    for role in (role for role in ROLES if role not in chosen or (role == "url" and role not in taken)):
        free = [column for column in columns if column.at not in taken.values()]
        found = _address_columns(free) if role == "url" else _headed_columns(role, free)
        if role == "name" and not headings and width == 2:
            found = [column for column in free if column.filled and not _NETWORK.match(column.filled[0])]
        if len(found) == 1 and (role == "url" or not headings or found[0].is_plainly_headed):
            taken[role] = found[0].at
        elif found or role == "url":
            doubts.append((role, found or free))
    for role, found in doubts[:1]:
        options = " or ".join(result.label(column.at) for column in found)
        mend = f"Say so with --column {role}=HEADING (or its number)"
        none = "" if role == "url" else f", or --column {role}= for none"
        message = f"{name}: which column has the {role}: {options}? {mend}{none}"
        raise UnclearColumnError(message, role, result)
    return result


def _address_columns(columns: Sequence[_Column]) -> list[_Column]:
    """ "Site" and "Portal" head names in one list and addresses in another, so the cells decide."""
    possible = [c for c in columns if c.role != "feeds" and not c.words & _ELSEWHERE]
    full = [c for c in possible if c.addresses and 2 * c.addresses >= len(c.filled)]
    headed = [c for c in possible if c.addresses and c.role == "url" and c.is_plainly_headed]
    headed += [
        c for c in full if c.role == "name" and c.is_plainly_headed and c.words <= _THE_PORTAL | _HARMLESS
    ]
    found = headed or full or [c for c in possible if c.addresses]
    # A list may also be of accounts alone, each of which is then refused with its reason.
    found = found or [c for c in possible if any(map(is_address, c.filled))]
    sites = [[url_key(parse_address(cell)) if is_address(cell) else "" for cell in c.cells] for c in found]
    # A column that only repeats another is no rival, as when portals are named after their hosts.
    agree = all(key in ("", first) for own in sites for key, first in zip(own, sites[0], strict=True))
    return found[:1] if agree else found


def _headed_columns(role: str, columns: Sequence[_Column]) -> list[_Column]:
    found = [column for column in columns if column.role == role and column.may_hold(role)]
    found = [column for column in found if column.is_plainly_headed] or found
    if role == "name":  # "Fonte" is also where a row was copied from, and "Site" a second address
        worded = [c for c in found if 2 * sum(map(is_address, c.filled)) <= len(c.filled)]
        found = [c for c in worded if c.words != {"fonte"}] or worded or found
    return found[:1] if all(column.cells == found[0].cells for column in found) else found


def role_of(heading: str) -> str | None:
    words = _words(heading)
    return next((role for role, known in _HEADINGS.items() if len(words) <= 6 and known & set(words)), None)


def is_address(cell: str) -> bool:
    try:
        # A number or a time of day would pass for a host.
        return bool(re.search(r"://|[a-z]\.[a-z]|\d\.[a-z]{2}", cell, re.IGNORECASE) and parse_address(cell))
    except ValueError:
        return False


def is_feed(text: str) -> bool:
    """In full, or from the portal's address: /feed, feed/, ?feed=rss2, rss.xml."""
    return text in ("feed", "rss") or bool(re.search(r"\w\.[a-z]{2}|(^|\s)[/?]\w|(feed|rss)s?/|://", text))


def is_answer(cell: str) -> bool:
    """Such as "Sim" and "Não tem", under a heading that asks whether there is one."""
    return cell in ("0", "1", "?") or (
        bool(words := fold(cell).strip(" .!").split()) and {*words} <= _ANSWERS
    )


def _words(heading: str) -> list[str]:
    return re.findall(r"[a-z]+", fold(heading))
