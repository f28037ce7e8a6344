"""The readers' one-line test cases as notes, each labelled for its own questions only."""

from tests.support.notes import NOTES

CASES = NOTES.parents[1] / "enrich" / "facts"


def kind_cases():
    for kind, title, text in (*_rows("training-notes"), *_rows("kind-cases")):
        yield _note(title, text, ["incident"], {"kind": None if kind == "none" else kind})


def plain_cases():
    for kind, title, text in _rows("kind-cases"):
        yield _note(title, text, ["incident"], {"kind": kind != "none"})
    for topics, title, text in _rows("../topic-cases"):
        if topics == "none":
            yield _note(title, text, ["incident"], {"kind": False})
    for counts, title, text in _rows("count-cases"):
        dead, injured, _ = map(int, counts.split())
        yield _note(
            title, text, ["incident", "dead", "injured"], {"kind": True, "dead": dead, "injured": injured}
        )
    for scene, title, text in _rows("scene-cases"):
        yield _note(title, text, ["scene"], {"municipality": scene.strip("?"), "elsewhere": scene[0] == "!"})
    for day, published, text in _rows("day-cases"):
        truth = {"date": None if day == "-" else day.strip("?")}
        yield _note("Ocorrência", text, ["day"], truth) | {"date_publish": f"{published}-03:00"}


def _rows(name):
    lines = (CASES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


def _note(title, text, questions, truth):
    fields = {"url": "https://caso.example/", "date_publish": "2026-11-18 10:00-03:00", "is_familiar": False}
    return fields | {"title": title, "maintext": text, "questions": questions, "truth": truth}
