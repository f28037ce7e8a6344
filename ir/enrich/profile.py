"""An article's telling words, weighed so that two reports of one event come out alike."""

from __future__ import annotations

import base64
import math
import sys
import zlib
from collections import Counter
from functools import lru_cache

from ir.article import Article
from ir.enrich.frequencies import RAREST, rarities
from ir.enrich.gazetteer import name_key
from ir.enrich.words import MAX_TITLE_CHARS, STOP, base_form, clean, stem, tokenize, word_set

Profile = dict[str, float]  # stem -> weight, heaviest first; the squares add up to 1

# Further down, reports turn to background, which different events share.
STORY_CHARS = 2500
KEY_COUNT = 24
_PROFILE_STEMS = 80
_MIN_RARITY = 1.5
_RARITY_BY_DIGITS = {1: 2.0, 2: 3.5}
_LOCAL_RARITY = 3.0

# Rare in the news at large, but in every other report of a local police desk.
_ROUTINE = word_set("""
    abordagem abordado acionada ambulância apreendido atendimento autor averiguação boletim bpm cabíveis
    condutor conduzido constatado delegacia deslocou diligências encaminhado equipe escoriações evadiu
    ferimentos flagrante guarnição iml indivíduo localizado masculino feminino ocorrência orientado ostensivo
    patrulhamento pcpr pmpr prf procedimentos providências relatou revista rotam samu sdp siate socorristas
    solicitante subdivisão upa viatura bombeiros denúncia anônima científica criminalística perícia paraná pr
    motociclista motocicleta colisão cruzamento jardim via pública""")
_ROUTINE_STEMS = frozenset(stem(base_form(word)) for word in _ROUTINE)


def profile_of(article: Article) -> Profile:
    """Shared between callers: do not change it."""
    local_names = " ".join((*article.municipalities[:3], article.portal_city or "", article.portal))
    return _profile(article.title[:MAX_TITLE_CHARS], article.maintext[:STORY_CHARS], local_names)


def link_keys(profile: Profile) -> tuple[str, ...]:
    """Hashes of the heaviest stems. Reports of one event, and so copies too, share several."""
    heaviest = list(profile)[:KEY_COUNT]
    hashes = (zlib.crc32(word.encode(errors="replace")).to_bytes(4) for word in heaviest)
    return tuple(dict.fromkeys(base64.urlsafe_b64encode(digest)[:6].decode() for digest in hashes))


def similarity(one: Profile, other: Profile) -> float:
    """The cosine, from 0 to 1."""
    return math.fsum(one[word] * other[word] for word in one.keys() & other.keys())


# A batch is enriched and then linked, and the same stored articles come up again and again.
@lru_cache(maxsize=1024)
def _profile(title: str, text: str, local_names: str) -> Profile:
    tokens = tokenize(clean(f"{title}\n{text}", MAX_TITLE_CHARS + STORY_CHARS))
    # A town's name and a portal's own are in most of that portal's articles.
    local = {_weigh(word)[0] for word in tokenize(name_key(local_names))}
    weights = {}
    for (word, rarity), count in Counter(map(_weigh, tokens)).items():
        if rarity >= _MIN_RARITY:
            weights[word] = (1 + math.log(count)) * (min(rarity, _LOCAL_RARITY) if word in local else rarity)
    heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:_PROFILE_STEMS]
    length = math.hypot(*(weights[word] for word in heaviest))
    return {word: weights[word] / length for word in heaviest}


@lru_cache(maxsize=40_000)
def _weigh(token: str) -> tuple[str, float]:
    word = sys.intern(stem(base_form(token)))
    if word == STOP or (len(word) == 1 and not word.isdigit()):
        return word, 0.0
    if word[0].isdigit():
        is_year = len(word) == 4 and word.startswith("20")
        return word, _LOCAL_RARITY if is_year else _RARITY_BY_DIGITS.get(len(word), RAREST - 1)
    rarity = rarities().get(word, RAREST)
    return word, min(rarity, _LOCAL_RARITY) if word in _ROUTINE_STEMS else rarity
