"""Millions of enriched articles, made cheaply by recombining a corpus. Used by scale.py.

Each takes its title, opening and topics from one real article and the rest of its sentences from others.
Invented names make the vocabulary keep growing, as a real archive's does.
"""

import gzip
import hashlib
import json
import math
import random
import re
from datetime import UTC, datetime, timedelta

from ir.article import Article
from ir.enrich.municipalities import load_municipalities
from ir.enrich.pipeline import enrich

CHUNK = 1_000
PER_DAY = 50_000  # 3 million in two months
IMPORTED = 2_000
PORTALS = 51
MEDIAN_CHARS = 2_100  # with the spread below, a mean of about 2,500 characters or 400 words
_LENGTH_SPREAD = 0.55
_FOLLOW_UPS, _COPIES, _PLACED = 0.25, 0.12, 0.7
_NAMES = 5_000_000
_SYLLABLES = [consonant + vowel for consonant in "bcdfglmnprstvz" for vowel in "aeiou"]
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def read_corpus(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def sentences_of(text):
    return [sentence for sentence in _SENTENCE_END.split(text) if 20 < len(sentence) < 600]


def split_corpus(corpus):
    """The articles to recombine, and those kept for the import, which must be news to the index."""
    usable = [record for record in corpus if len(sentences_of(record["maintext"])) >= 3]
    random.Random(2).shuffle(usable)
    return usable[IMPORTED:], usable[:IMPORTED]


class Generator:
    def __init__(self, corpus, rules, start):
        self._start, self._towns = start, list(load_municipalities())
        random.Random(0).shuffle(self._towns)
        self._bases = []
        for record in split_corpus(corpus)[0]:
            sentences = sentences_of(record["maintext"])
            text = " ".join(sentences)[: 2 * MEDIAN_CHARS]
            article = Article(url=record["url"], title=record["title"], maintext=text, date_download=start)
            self._bases.append((enrich(article, rules).to_document(), sentences))

    def chunk(self, number):
        """The same documents for the same number."""
        rng, documents, stories = random.Random(number), [], []
        for serial in range(number * CHUNK, (number + 1) * CHUNK):
            luck = rng.random()
            # Drawing from all earlier reports lets big stories grow bigger.
            base, town, earlier = rng.choice(stories) if stories else (None, None, None)
            if earlier and luck < _COPIES:
                document = earlier | {"copy_of": earlier["copy_of"] or earlier["id"]}
            elif earlier and luck < _COPIES + _FOLLOW_UPS:
                document = self._report(rng, base, town) | {"story_id": earlier["story_id"]}
            else:
                base = rng.choice(self._bases)
                town = self._towns[_skewed(rng, len(self._towns))] if rng.random() < _PLACED else None
                document = self._report(rng, base, town)
            self._publish(rng, document, serial)
            documents.append(document)
            stories.append((base, town, document))
        return documents

    def _report(self, rng, base, town):
        template, own = base
        wanted = rng.lognormvariate(math.log(MEDIAN_CHARS), _LENGTH_SPREAD)
        names = [_name(_skewed(rng, _NAMES)) for _ in range(4)]
        place = f" em {town.name}" if town else ""
        parts = [own[0], f"Segundo {names[0]} {names[1]} e {names[2]} {names[3]}, isso ocorreu{place}."]
        length, keys = sum(map(len, parts)), template["link_keys"][:6] + [name[:6] for name in names[2:]]
        while length < wanted:
            lender, source = base if len(parts) < 4 else rng.choice(self._bases)
            keys += rng.sample(lender["link_keys"], min(3, len(lender["link_keys"])))
            start = rng.randrange(1, len(source))
            parts.append(" ".join(source[start : start + 2]))
            length += len(parts[-1]) + 1
        return template | {
            "title": template["title"] + place,
            "description": own[0][:200],
            "summary": own[0][:200],
            "maintext": "\n".join(parts),
            "municipalities": [town.name] if town else [],
            "municipality_codes": [town.code] if town else [],
            "location": [{"lat": town.lat, "lon": town.lon}] if town else [],
            "link_keys": list(dict.fromkeys(keys))[: len(template["link_keys"])],
            "story_id": None,
        }

    def _publish(self, rng, document, serial):
        portal = _skewed(rng, PORTALS)
        host, path = f"portal{portal}.example", f"/noticias/cidade/{_name(serial).lower()}-{serial}"
        key = hashlib.blake2b((host + path).encode(), digest_size=12).hexdigest()
        seconds = (self._start + timedelta(days=serial / PER_DAY)).timestamp() // 60 * 60
        delay = rng.randrange(20, 600)
        published, found = (datetime.fromtimestamp(s, UTC).isoformat() for s in (seconds - delay, seconds))
        story = document["story_id"] or key
        if facts := document["facts"]:
            town = next(iter(document["municipalities"]), None)
            facts = facts | {"municipality": town, "date": published[:10], "elsewhere": None}
            document.update(facts=facts, incident=facts | {"evidence": {}, "follow_up": False})
        document.update(
            {"@timestamp": published, "date_publish": published, "delay_seconds": delay},
            id=key,
            url=f"https://{host}{path}",
            image_url=f"https://{host}/imagens/{key}.jpg",
            source_domain=host,
            portal=f"Portal {portal}",
            authors=[f"{_name(portal * 8 + serial % 8)} Silva"],
            language="pt",
            date_source="meta",
            date_precision="minute",
            date_download=found,
            date_modify=found,
            date_indexed=found,
            story_id=story,
            story_key=int.from_bytes(hashlib.blake2b(story.encode(), digest_size=6).digest()),
        )


def _skewed(rng, size):
    """A rank below `size`, by Zipf's law."""
    return int((size + 1) ** rng.random()) - 1


def _name(number):
    number, name = number + len(_SYLLABLES) ** 2, ""
    while number:
        number, digit = divmod(number, len(_SYLLABLES))
        name += _SYLLABLES[digit]
    return name.capitalize()
