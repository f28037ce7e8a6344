"""Learns the tables of ir/enrich/weights from tests/ir/incidents/notes, and prints held-out scores.

    .venv/bin/python -m training

One model's answers are the next one's features, and would look too good on the notes that it learnt from.
So the writers are split into folds, and each fold is read by models of the others.
"""

import zlib
from itertools import chain

from threadpoolctl import threadpool_limits

from ir.enrich.choosing import SCALE, WEIGHTS
from ir.enrich.facts.resemblance import Resembler
from ir.enrich.gist import Gists
from tests.support.notes import NOTES, fact_scores, read_notes
from training import facts, stories
from training.cases import kind_cases, plain_cases
from training.gist import gist_table
from training.variations import variations_of
from training.wording import resemblance_table

FOLDS = 3
PLAIN_CASE_WORTH = 5  # in notes: each was written to hold a trap that notes seldom do


def folded_notes():
    folds = [[] for _ in range(FOLDS)]
    for kind in ("set", "writer"):
        for number, path in enumerate(sorted(NOTES.glob(f"{kind}-*.jsonl"))):
            for note in read_notes(path):
                # Some writers wrote only news of no incident, and each fold needs its share of that.
                fold = number if note["truth"]["kind"] else zlib.crc32(note["url"].encode())
                folds[fold % FOLDS].append(note | {"is_familiar": kind == "set"})
    return folds


def without(parts, left_out):
    return [part for number, part in enumerate(parts) if number != left_out]


def resemblance_of(folds):
    return resemblance_table([*kind_cases(), *(note for fold in folds for note in fold)])


def write(name, lines):
    (WEIGHTS / f"{name}.tsv").write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    print(f"{name}: {len(lines):,} lines", flush=True)


def main():
    folds = folded_notes()
    resemblers = [Resembler(resemblance_of(without(folds, number))) for number in range(FOLDS)]
    cases = [
        facts.cases_of([*fold, *variations_of(fold)], resembler)
        for fold, resembler in zip(folds, resemblers, strict=True)
    ]
    plain = [facts.cases_of(list(plain_cases()), resemblers[0])] * PLAIN_CASE_WORTH
    articles = {}
    for number, fold in enumerate(folds):
        tables = facts.fit_questions([*plain, *without(cases, number)])
        articles |= {note["url"]: facts.read_with(note, tables, resemblers[number]) for note in fold}
    fresh = [note for fold in folds for note in fold if not note["is_familiar"]]
    scores = fact_scores(fresh, {url: article.to_document() for url, article in articles.items()})
    print("held out:", {name: round(value, 3) for name, value in scores.items()}, flush=True)

    events = {note["url"]: note["truth"]["event"] for fold in folds for note in fold}
    read = [[articles[note["url"]] for note in fold] for fold in folds]
    gists = [Gists(gist_table(chain(*without(read, number)), events)) for number in range(FOLDS)]
    told = [stories.accounts_and_look_alikes(f, events, gist) for f, gist in zip(read, gists, strict=True)]
    pairs = [stories.cases_of(accounts, look_alikes) for accounts, look_alikes in told]
    joined = []
    for number, (_, look_alikes) in enumerate(told):
        joined += stories.deaths_joined(look_alikes, stories.fit_stories(chain(*without(pairs, number))))
    print(f"held out: {sum(joined)} of {len(joined)} look-alike deaths taken for one event", flush=True)
    write("gist", gist_table(chain(*read), events))
    write("resemblance", resemblance_of(folds))
    tables = facts.fit_questions([*plain, *cases]) | {"story": stories.fit_stories(chain(*pairs))}
    for name, table in tables.items():
        write(name, [f"{feature}\t{round(weight * SCALE)}" for feature, weight in table.items()])


if __name__ == "__main__":
    with threadpool_limits(1):  # the matrices are too small to gain from more
        main()
