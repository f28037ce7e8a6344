"""An article's telling words, weighed so that two reports of one event come out alike."""

from __future__ import annotations

import base64
import math
import sys
import threading
import zlib
from collections import Counter, OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass

from ir.article import Article
from ir.enrich.frequencies import RAREST, rarities
from ir.enrich.memo import Memo
from ir.enrich.words import MAX_TITLE_CHARS, base_form, clean, stem, tokenize, word_set

Vector = dict[str, float]  # stem -> weight; the squares add up to 1

# Further down, reports turn to background, which different events share.
STORY_CHARS = 2500
KEY_COUNT = 24
_PROFILE_STEMS = 150
_MAX_WORDS = 500
_FADING = [1 / (1 + position / _MAX_WORDS) for position in range(_MAX_WORDS)]  # from 1 down to a half
_BY_REPEATS = [1 + 0.7 * math.log(count or 1) for count in range(_MAX_WORDS + 1)]
_MIN_RARITY = 1.0
_RARITY_BY_DIGITS = {1: 2.0, 2: 3.5}
_LOCAL_RARITY = 3.0
# The shipped table counts as this many articles beside the archive's own.
_TABLE_ARTICLES = 500
_REMEMBERED = 1280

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
    inputs = _inputs(article)
    profile = _RECENT.get(inputs) or _profile(*inputs)
    remember_profile(article, profile)
    return profile


def remember_profile(article: Article, profile: Profile) -> None:
    """A batch is enriched and then linked, and the same stored articles come up again and again."""
    inputs = _inputs(article)
    with _RECENT_LOCK:
        _RECENT[inputs] = profile
        _RECENT.move_to_end(inputs)
        if len(_RECENT) > _REMEMBERED:
            _RECENT.popitem(last=False)


def _inputs(article: Article) -> tuple[str, str, str]:
    local_names = " ".join((*article.municipalities[:3], article.portal_city or "", article.portal))
    return article.title[:MAX_TITLE_CHARS], article.maintext[:STORY_CHARS], local_names


def similarity(one: Vector, other: Vector) -> float:
    """The cosine, from 0 to 1."""
    return math.fsum([one[word] * other[word] for word in one.keys() & other.keys()])


def _profile(title: str, text: str, local_names: str) -> Profile:
    words = _STEMS.of_each(tokenize(clean(f"{title}\n{text}", MAX_TITLE_CHARS + STORY_CHARS))[:_MAX_WORDS])
    fading = dict(zip(reversed(words), reversed(_FADING[: len(words)]), strict=True))  # at the first use
    # A town's name and a portal's own are in most of that portal's articles.
    local = {word: min(_RARITIES[word], _LOCAL_RARITY) for word in _STEMS.of_each(tokenize(local_names))}
    weights = {
        word: _BY_REPEATS[count] * (local.get(word) or _RARITIES[word]) * fading[word]
        for word, count in Counter(filter(None, words)).items()
    }
    heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_PROFILE_STEMS]
    return Profile(
        {word: weights[word] for word in heaviest},
        tuple(map(_key, heaviest[:KEY_COUNT])),
        tuple(local.get(word) or _RARITIES[word] for word in heaviest[:KEY_COUNT]),
    )


def _key(word: str) -> str:
    return base64.urlsafe_b64encode(zlib.crc32(word.encode()).to_bytes(4))[:6].decode()


def _telling_stem(token: str) -> str:
    """Empty for a word that tells nothing."""
    word = stem(base_form(token))
    return sys.intern(word) if _RARITIES[word] >= _MIN_RARITY else ""


def _rarity(word: str) -> float:
    if word[:1].isdigit():
        is_year = len(word) == 4 and word.startswith("20")
        return _LOCAL_RARITY if is_year else _RARITY_BY_DIGITS.get(len(word), RAREST - 1)
    if len(word) < 2:
        return 0.0
    rarity = rarities().get(word, RAREST)
    return min(rarity, _LOCAL_RARITY) if word in _ROUTINE_STEMS else rarity


_STEMS, _RARITIES = Memo(_telling_stem), Memo(_rarity)
_RECENT: OrderedDict[tuple[str, str, str], Profile] = OrderedDict()
_RECENT_LOCK = threading.Lock()
