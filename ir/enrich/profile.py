"""An article's telling words, weighed so that two reports of one event come out alike."""

from __future__ import annotations

import base64
import math
import sys
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ir.article import Article
from ir.enrich.frequencies import RAREST, rarities
from ir.enrich.gazetteer import name_key
from ir.enrich.words import MAX_TITLE_CHARS, STOP, base_form, clean, stem, tokenize, word_set

Vector = dict[str, float]  # stem -> weight; the squares add up to 1

# Further down, reports turn to background, which different events share.
STORY_CHARS = 2500
KEY_COUNT = 24
_PROFILE_STEMS = 150
_HALF_WEIGHT_AT = 500  # a word first used this many words down weighs half
_REPEAT_WEIGHT = 0.7
_MIN_RARITY = 1.0
_RARITY_BY_DIGITS = {1: 2.0, 2: 3.5}
_LOCAL_RARITY = 3.0
# The shipped table counts as this many articles beside the archive's own.
_TABLE_ARTICLES = 500

# Rare in the news at large, but in every other report of a local police desk.
_ROUTINE = word_set("""
    abordagem abordado acionada ambulância apreendido atendimento autor averiguação boletim bpm cabíveis
    condutor conduzido constatado delegacia deslocou diligências encaminhado equipe escoriações evadiu
    ferimentos flagrante guarnição iml indivíduo localizado masculino feminino ocorrência orientado ostensivo
    patrulhamento pcpr pmpr prf procedimentos providências relatou revista rotam samu sdp siate socorristas
    solicitante subdivisão upa viatura bombeiros denúncia anônima científica criminalística perícia paraná pr
    motociclista motocicleta colisão cruzamento jardim via pública
""")
_ROUTINE_STEMS = frozenset(stem(base_form(word)) for word in _ROUTINE)


@dataclass(frozen=True, slots=True)
class KeyCounts:
    """How many of so many articles have each link key."""

    articles: int
    by_key: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Profile:
    weights: dict[str, float]  # by stem, heaviest first
    keys: tuple[str, ...]  # hashes of the first stems; reports of one event, and so copies, share several
    key_rarities: tuple[float, ...]

    def vector(self, counts: KeyCounts) -> Vector:
        """Words that the table takes for rare and this archive is full of (a mayor, a footer) weigh less."""
        weights = dict(self.weights)
        for word, key, rarity in zip(self.weights, self.keys, self.key_rarities, strict=False):
            if (others := counts.by_key.get(key, 0) - 1) > 0:
                share = (others + _TABLE_ARTICLES * math.exp(-rarity)) / (counts.articles + _TABLE_ARTICLES)
                weights[word] *= min(rarity, max(-math.log(share), _LOCAL_RARITY)) / rarity
        length = math.hypot(*weights.values())
        return {word: weight / length for word, weight in weights.items()}


def profile_of(article: Article) -> Profile:
    local_names = " ".join((*article.municipalities[:3], article.portal_city or "", article.portal))
    return _profile(article.title[:MAX_TITLE_CHARS], article.maintext[:STORY_CHARS], local_names)


def similarity(one: Vector, other: Vector) -> float:
    """The cosine, from 0 to 1."""
    return math.fsum([one[word] * other[word] for word in one.keys() & other.keys()])


# A batch is enriched and then linked, and the same stored articles come up again and again.
@lru_cache(maxsize=1024)
def _profile(title: str, text: str, local_names: str) -> Profile:
    words = list(map(_weigh, tokenize(clean(f"{title}\n{text}", MAX_TITLE_CHARS + STORY_CHARS))))
    first_at = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
    # A town's name and a portal's own are in most of that portal's articles.
    local = {_weigh(word)[0] for word in tokenize(name_key(local_names))}
    weights, rarity_of = {}, {}
    for entry, count in Counter(words).items():
        word, rarity = entry
        if rarity >= _MIN_RARITY:
            rarity = rarity_of[word] = min(rarity, _LOCAL_RARITY) if word in local else rarity
            repeats = 1 + _REPEAT_WEIGHT * math.log(count) if count > 1 else 1
            weights[word] = repeats * rarity / (1 + first_at[entry] / _HALF_WEIGHT_AT)
    heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_PROFILE_STEMS]
    return Profile(
        {word: weights[word] for word in heaviest},
        tuple(map(_key, heaviest[:KEY_COUNT])),
        tuple(rarity_of[word] for word in heaviest[:KEY_COUNT]),
    )


def _key(word: str) -> str:
    return base64.urlsafe_b64encode(zlib.crc32(word.encode(errors="replace")).to_bytes(4))[:6].decode()


@lru_cache(maxsize=20_000)
def _weigh(token: str) -> tuple[str, float]:
    word = sys.intern(stem(base_form(token)))
    if word == STOP or (len(word) == 1 and not word.isdigit()):
        return word, 0.0
    if word[0].isdigit():
        is_year = len(word) == 4 and word.startswith("20")
        return word, _LOCAL_RARITY if is_year else _RARITY_BY_DIGITS.get(len(word), RAREST - 1)
    rarity = rarities().get(word, RAREST)
    return word, min(rarity, _LOCAL_RARITY) if word in _ROUTINE_STEMS else rarity
