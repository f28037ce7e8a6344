"""Names common in Brazil. An unlabelled line is taken for a byline only if it holds one."""

from functools import cache

from crawler.extract.tables import Tables
from crawler.extract.wording import fold
from ir.enrich.municipalities import load_municipalities

_TABLES = Tables(__name__)
_GIVEN_NAMES = frozenset(_TABLES.words("given"))
_SURNAMES = frozenset(_TABLES.words("family"))


def looks_like_a_person(name: str) -> bool:
    return (opens_with_given_name(name) or fold(name.rpartition(" ")[2]) in _SURNAMES) and not is_a_town(name)


def is_a_town(name: str) -> bool:
    """Many are named after people, as Francisco Beltrão is, and stand beside the date as a section."""
    return fold(name) in _towns()


@cache
def _towns() -> frozenset[str]:
    return frozenset(fold(town.name) for town in load_municipalities())


def opens_with_given_name(name: str) -> bool:
    return fold(name.partition(" ")[0]) in _GIVEN_NAMES
