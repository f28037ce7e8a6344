"""Fields for drop-downs, which Kibana computes as it searches.

A drop-down looks for what was typed in the stored value, minding accents, but shows that value through the
field's format. So these fields hold each name in its several spellings, and their format shows only the name.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dashboards.kibana.objects import Json

_ACCENTS = dict(zip("áàâãéêíóôõúüç", "aaaaeeiooouuc", strict=True))
_MAX_VALUES = 100  # Elasticsearch fails the whole search when one document gives more


@dataclass(frozen=True)
class Choice:
    field: str  # the stored one
    label: str
    spelling: str  # Painless statements that emit the spellings of `value`
    shown: Mapping[str, str]  # spellings -> name
    default: str | None = None  # for a document without the field

    @property
    def name(self) -> str:
        return choice_name(self.field)

    @property
    def runtime_field(self) -> Json:
        field = _quoted(self.field)
        source = f"List values = new ArrayList(); if (doc.containsKey({field})) values.addAll(doc[{field}]); "
        if self.default:
            source += f"if (values.isEmpty()) values.add({_quoted(self.default)}); "
        source += (
            f"for (int i = 0; i < values.size() && i < {_MAX_VALUES}; i++) "
            f"{{ String value = values.get(i); {self.spelling} }}"
        )
        return {"type": "keyword", "script": {"source": source}}


def choice_name(field: str) -> str:
    return f"choice_{field}"


def of_slugs(field: str, label: str, names: Mapping[str, str], default: str | None = None) -> Choice:
    spelt = {slug: f"{_spellings(name)} {slug}" for slug, name in sorted(names.items())}
    cases = "".join(f"value == {_quoted(slug)} ? {_quoted(text)} : " for slug, text in spelt.items())
    return Choice(field, label, f"emit({cases}value);", {spelt[s]: names[s] for s in spelt}, default)


def of_names(field: str, label: str, names: Iterable[str]) -> Choice:
    spelling = "emit(lower + ' ' + plain + ' ' + value.toUpperCase(Locale.ROOT));"
    # One that came after the import has no format, and is shown as it is stored.
    return Choice(field, label, _PLAIN + spelling, {_spellings(name): name for name in names})


def of_open_names(field: str, label: str) -> Choice:
    """For names that the import cannot know. Each must be fit to show: "Diário (diario)"."""
    return Choice(field, label, _PLAIN + "emit(plain == lower ? value : value + ' (' + plain + ')');", {})


def _spellings(name: str) -> str:
    """Elasticsearch ignores the case of unaccented letters only."""
    return f"{name.lower()} {name.lower().translate(str.maketrans(_ACCENTS))} {name.upper()}"


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


_PLAIN = "String lower = value.toLowerCase(Locale.ROOT); String plain = lower{}; ".format(
    "".join(f".replace('{accented}', '{plain}')" for accented, plain in _ACCENTS.items())
)
