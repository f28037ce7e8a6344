"""The table of ir/enrich/facts/resemblance.py."""

import math
from collections import Counter

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from ir.enrich.choosing import SCALE
from ir.enrich.facts.resemblance import BIAS, NO_INCIDENT, features_of, words_of

ATTACKS = ("homicidio", "feminicidio", "tentativa_homicidio")  # told in the same words, so one kind here
LOOSENESS = 3
SMALLEST_KEPT = 0.3


def resemblance_table(notes):
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(map(_features, notes))
    holders = np.asarray((matrix > 0).sum(axis=0)).ravel()
    rarity = np.log(len(notes) / holders) * (holders > 1)
    kinds = [note["truth"]["kind"] for note in notes]
    model = LogisticRegression(C=LOOSENESS, tol=1e-3)
    model.fit(
        matrix.multiply(rarity).tocsr(), ["attack" if k in ATTACKS else k or NO_INCIDENT for k in kinds]
    )
    weights = (model.coef_ * rarity).T
    weights[abs(weights) < SMALLEST_KEPT] = 0
    rows = [(BIAS, model.intercept_), *zip(vectorizer.feature_names_, weights, strict=True)]
    lines = [["feature", *model.classes_]]
    lines += [[name, *(str(round(w * SCALE) or "") for w in row)] for name, row in rows if row.any()]
    return ["\t".join(line) for line in lines]


def _features(note):
    words = words_of(note["title"], note["maintext"])
    counts = Counter(feature for word in words for feature in features_of(word))
    return {feature: count / math.sqrt(len(words)) for feature, count in counts.items()}
