from dataclasses import replace
from datetime import date

import pytest

from ir.facts import Facts
from ir.incidents.fusion import fuse
from tests.support.incidents import report


def told(*said):
    """One report an hour."""
    return [
        replace(report(f"portal{hour}", hour, "", ""), facts=Facts(**{"kind": "acidente_transito"} | facts))
        for hour, facts in enumerate(said)
    ]


LATER = {"follow_up": True}


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ([{"dead": 2}, {"dead": 2}, {"dead": 3}], {"dead": 3}),
        ([{"dead": 3}, {"dead": 2}], {"dead": 2}),
        ([{"dead": 5}, {"dead": 2, "guessed": ("dead",)}], {"dead": 5, "guessed": ()}),
        ([{"dead": 2, "injured": 4}, {}], {"dead": 2, "injured": 4}),
        ([{"dead": 3}, {"dead": 1, **LATER}], {"dead": 3}),
        ([{"dead": 2}, {"dead": 1, "evidence": {"dead": "A PRF corrigiu: um morto"}, **LATER}], {"dead": 1}),
        ([{"dead": 1}, {"evidence": {"dead": "Ao contrário do divulgado, ninguém morreu"}}], {"dead": 0}),
        ([{"arrested": 2}, {"evidence": {"arrested": "Ninguém foi preso"}}], {"arrested": 2}),
        ([{"arrested": 1}, {"arrested": 1}, {"arrested": 1, **LATER}], {"arrested": 1}),
        ([{"injured": 2}, {"dead": 1, **LATER}], {"dead": 1, "injured": 1}),
        ([{"injured": 2}, {"dead": 1, "injured": 1, **LATER}], {"dead": 1, "injured": 1}),
        ([{"drugs_kg": 1137.0}, {"drugs_kg": 1100.0}], {"drugs_kg": 1137.0}),
        ([{"drugs_kg": 1137.0}, {"drugs_kg": 800.0}], {"drugs_kg": 800.0}),
        ([{"kind": "tentativa_homicidio"}] * 3 + [{"kind": "homicidio", "dead": 1}], {"kind": "homicidio"}),
        ([{"kind": "homicidio", "dead": 1}] * 2 + [{"kind": "roubo", "dead": 1}], {"kind": "roubo"}),
        ([{"kind": "outro"}] * 2 + [{"kind": "golpe"}], {"kind": "golpe"}),
        ([{"municipality": "Toledo", **LATER}, {"municipality": "Castro"}], {"municipality": "Castro"}),
        (
            [{"municipality": "Toledo", "guessed": ("municipality",)}] * 3 + [{"municipality": "Castro"}],
            {"municipality": "Castro", "guessed": ()},
        ),
        (
            [{"elsewhere": "Joinville"}] * 2 + [{"municipality": "Castro", "locality": "Abapã"}],
            {"municipality": None, "elsewhere": "Joinville", "locality": None},
        ),
        (
            [{}, {"date": date(2026, 3, 6), "guessed": ("date",)}],
            {"date": date(2026, 3, 6), "guessed": ("date",)},
        ),
    ],
)
def test_reports_are_fused_whatever_their_order_of_arrival(said, expected):
    for reports in (told(*said), told(*said)[::-1]):
        facts = fuse(reports).facts
        assert {name: getattr(facts, name) for name in expected} == expected


def test_copies_have_no_vote_and_disagreement_is_kept():
    first, second, third, *copies = told(*({"municipality": town} for town in ["Castro", "Toledo"] * 3))
    third = replace(third, facts=replace(third.facts, dead=1))
    fused = fuse([first, second, third, *(replace(copy, copy_of=second.id) for copy in copies)])
    assert (fused.facts.municipality, fused.facts.dead) == ("Castro", 1)
    assert fused.disagreements == {"municipality": {"Castro": [first, third], "Toledo": [second]}}
