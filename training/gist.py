"""The table of ir/enrich/gist.py: directions under which each report is nearest to others of its event."""

import re
from collections import Counter, defaultdict

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from ir.enrich.profile import KeyCounts, profile_of
from ir.enrich.words import base_form, stem

DIMENSIONS = 64
LEAST_EVENTS = 3  # a rarer stem would only learn its own event by heart
ROUNDS = 60
STEP = 0.002
SOFTNESS = 0.2  # the lower, the more it heeds only the nearest strangers
DROPPED_WORDS = 0.3
SCALE = 200  # which leaves most numbers one or two digits


def gist_table(articles, events):
    """`events` are by address."""
    articles = [article for article in articles if article.facts and events[article.url]]
    reports = defaultdict(list)
    for number, article in enumerate(articles):
        reports[events[article.url]].append(number)
    vectors = [profile_of(article).vector(KeyCounts(0, {})) for article in articles]
    told = Counter(word for rows in reports.values() for word in set().union(*(vectors[n] for n in rows)))
    # Names and numbers are compared as they are, and say nothing of a subject.
    ordinary = {stem(base_form(w)) for a in articles for w in re.findall(r"\b[a-zà-ú]+", a.maintext)}
    kept = {word for word in ordinary if told[word] >= LEAST_EVENTS}
    vectorizer = DictVectorizer(dtype=np.float32)
    matrix = normalize(vectorizer.fit_transform({w: x for w, x in v.items() if w in kept} for v in vectors))
    directions = np.rint(_directions(matrix, list(reports.values())) * SCALE).astype(int)
    rows = zip(vectorizer.feature_names_, directions, strict=True)
    return [f"{word}\t{' '.join(map(str, row))}" for word, row in rows]


def _directions(matrix, reports):
    """Starts from the words that events share, and improves on that by Adam's method."""
    by_event = normalize(np.vstack([np.asarray(matrix[rows].sum(axis=0)) for rows in reports]))
    directions = randomized_svd(by_event, DIMENSIONS, random_state=0)[2].T.copy()
    retold, chance, mean, spread = [rows for rows in reports if len(rows) > 1], np.random.default_rng(0), 0, 0
    for done in range(1, ROUNDS + 1):
        pairs = np.array([chance.choice(rows, 2, replace=False) for rows in retold])
        sides = [matrix[column] for column in pairs.T]
        for side in sides:
            side.data *= chance.random(side.nnz) > DROPPED_WORDS
        slope = _slope(sides, directions)
        mean, spread = 0.9 * mean + 0.1 * slope, 0.99 * spread + 0.01 * slope**2
        directions -= STEP * mean / (1 - 0.9**done) / (np.sqrt(spread / (1 - 0.99**done)) + 1e-3)
    return directions


def _slope(sides, directions):
    """Of the loss in picking out, for each report of one side, its own event's among all of the other."""
    sums = [side @ directions for side in sides]
    lengths = [np.linalg.norm(each, axis=1, keepdims=True) + 1e-9 for each in sums]
    one, other = gists = [each / length for each, length in zip(sums, lengths, strict=True)]
    odds = np.exp(one @ other.T / SOFTNESS)
    errors = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0) - 2 * np.eye(len(odds))
    return sum(
        side.T @ ((pull - gist * (pull * gist).sum(axis=1, keepdims=True)) / length)
        for side, pull, gist, length in zip(
            sides, (errors @ other, errors.T @ one), gists, lengths, strict=True
        )
    )
