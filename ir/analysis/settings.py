"""The Portuguese analyzers, built only from filters that Elasticsearch and OpenSearch both ship.

`pt` indexes, `pt_search` adds the synonyms, and `pt_exact` ignores only accents and case.
Accents are folded before anything is stemmed, so a word typed without them takes the same path.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ir.analysis.words import is_connective
from ir.article import Document

SYNONYM_FILTER = "pt_synonyms"

_CHARACTERS = [
    # Decomposed accents: those that _ACCENT_MATTERS needs are composed, and the rest dropped.
    *(f"{plain}\\u0301=>{accented}" for plain, accented in zip("aAiI", "áÁíÍ", strict=True)),
    *(f"\\u{mark:04x}=>" for mark in (0x300, 0x301, 0x302, 0x303, 0x308, 0x327)),
    # Soft hyphens and zero-width characters hide inside words.
    *(f"\\u{invisible:04x}=>" for invisible in (0xAD, 0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF)),
    # d'Oeste and d’Oeste, 1º and 1°.
    *(f"\\u{ord(separator):04x}=>\\u0020" for separator in "'’‘ºª"),
]

# A final underscore keeps a stem out of reach of the suffix rules.
_ACCENT_MATTERS = ["pará => para_"]
_ACCENT_MATTERS_TO_STEMS = ["país => paises_"]
_IRREGULAR = [
    # Singulars in -s, which the rules would take for plurals.
    "mes, meses => mes_",
    "gas, gases => gas_",
    "deus, deuses => deus_",
    "obus, obuses => obus_",
    *(f"{word} => {word}_" for word in ("caos", "cais", "mais", "mas", "tres", "pais", "paises")),
    # Words that the rules would join to a stranger (mão, útil), or keep from their singular.
    "maes => mae",
    "uti, utis => uti_",
    "males => mal",
    "consules => consul",
    "juiza, juizas => juiz",
]
# Unaccented "pais" is both the plural of "pai" and "país", which must not find each other.
_BUILT_IN_SYNONYMS = ["pai => pai, pais", "país => país, pais", "pais => pais, pai, país"]

_UNSTRESSED_IL = "ut|fac|fic|oss|iss|jet|ept|ag|fert|ext|at|ster|deb|doc|hab"
_GENDERED_ENDINGS = "ad|id|ud|eit|eir|os|ari|ori|iv|ic|an|in|inh|ent"
_GENDERED_WORDS = "pres|mort|solt|filh|alun|garot|sogr|amig|inimig|adult|fals|viuv|louc|ceg|surd|negr|expuls"
# Each rule takes a singular and its plural to one form, which need not be a word. They run in this order.
# A rule is what it writes, and its cases: what must come before the ending, and the ending that it replaces.
_SUFFIX_RULES: dict[str, tuple[str, list[tuple[str, str]]]] = {
    # prisões, cães
    "pt_nasal_plural": ("ao", [("", "[ao]es")]),
    # projéteis (as projétil loses its l)
    "pt_unstressed_plural": ("i", [(_UNSTRESSED_IL, "eis")]),
    # fregueses (as freguês loses its s); armas
    "pt_plural": ("", [("..e", "ses|se"), (".[^s]", "s")]),
    # policiais, móveis, faróis, azuis; and so lei and leis alike
    "pt_final_l": ("l", [(".[aeou]", "i")]),
    # homens; and so van and vans alike
    "pt_final_m": ("m", [("[aeiou]", "n")]),
    # fuzil (as fuzis); mulheres, juízes; then the gender of participles, adjectives and people.
    # Other nouns keep their vowel: caso and casa, porto, porta and porte.
    "pt_ending": (
        "",
        [
            ("..i", "l"),
            ("[aeiou][rz]", "e"),
            ("...or", "a"),
            (f"..({_GENDERED_ENDINGS})|^({_GENDERED_WORDS})", "[ao]"),
        ],
    ),
}
_MIRRORED = {"(": ")", ")": "(?:", "^": "$"}


def analysis_settings(synonyms: Sequence[str]) -> Document:
    """The `analysis` section of an index's settings, for rules that `parse_synonyms` returned."""
    filters: Document = {
        "pt_accents": {"type": "stemmer_override", "rules": _ACCENT_MATTERS},
        "pt_stem_accents": {"type": "stemmer_override", "rules": _ACCENT_MATTERS + _ACCENT_MATTERS_TO_STEMS},
        "pt_irregular": {"type": "stemmer_override", "rules": _IRREGULAR},
        **{name: _suffix_filter(*rule) for name, rule in _SUFFIX_RULES.items()},
        **{f"{name}_reversed": _reversed_filter(*rule) for name, rule in _SUFFIX_RULES.items()},
        SYNONYM_FILTER: {"type": "synonym_graph", "synonyms": _engine_rules(synonyms)},
    }
    folding = ["lowercase", "pt_stem_accents", "asciifolding", "pt_irregular"]
    chains = {
        "pt": [*folding, "reverse", *(f"{name}_reversed" for name in _SUFFIX_RULES), "reverse"],
        # Not reversed: Elasticsearch puts a prefix typed in Kibana through the patterns but not `reverse`.
        # Synonyms come last and there is no stop filter: either would break multi-word entries.
        "pt_search": [*folding, *_SUFFIX_RULES, SYNONYM_FILTER],
        "pt_exact": ["lowercase", "pt_accents", "asciifolding"],
    }
    return {
        "char_filter": {"pt_characters": {"type": "mapping", "mappings": _CHARACTERS}},
        "filter": filters,
        "analyzer": {
            name: {
                "type": "custom",
                "char_filter": ["pt_characters"],
                "tokenizer": "standard",
                "filter": chain,
            }
            for name, chain in chains.items()
        },
    }


def _suffix_filter(replacement: str, cases: Sequence[tuple[str, str]]) -> Document:
    either = "|".join(f"(?<={before})(?:{ending})$" for before, ending in cases)
    return {"type": "pattern_replace", "pattern": either, "replacement": replacement, "all": False}


def _reversed_filter(replacement: str, cases: Sequence[tuple[str, str]]) -> Document:
    """The same rule, quicker to index with: Java tries a pattern at every letter unless tied to the first."""
    either = "|".join(f"(?:{_reversed(ending)})(?={_reversed(before)})" for before, ending in cases)
    pattern = f"^(?:{either})"
    return {"type": "pattern_replace", "pattern": pattern, "replacement": replacement[::-1], "all": False}


def _reversed(pattern: str) -> str:
    """Takes letters, dots, classes, alternatives, plain groups and ^."""
    return "".join(_MIRRORED.get(piece, piece) for piece in reversed(re.findall(r"\[.*?\]|.", pattern)))


def _engine_rules(synonyms: Sequence[str]) -> list[str]:
    """Queries are sent without connectives, so "tráfico de drogas" must also answer to "tráfico drogas"."""
    rules = [*_BUILT_IN_SYNONYMS, *synonyms]
    for rule in synonyms:
        typed, _, found = rule.partition(" => ")
        for term in typed.split(", "):
            words = term.split()
            kept = [word for word in words if not is_connective(word)]
            if 1 < len(kept) < len(words):
                bare = " ".join(kept)
                rules.append(f"{bare} => {bare}, {found or typed}")
    return rules
