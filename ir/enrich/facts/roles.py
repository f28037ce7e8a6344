"""What a place is to the story, judged by the words right before its name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from ir.enrich.facts.cue import load_cues
from ir.enrich.facts.report import Report

_BEFORE_CHARS = 90
_LISTED = re.compile(r"\)?(?:,| e| ou|,? e (?:de|em)) | ?[(/-]")
_ROUTE = re.compile(r"\)? (?:para|pra|a|ate|com destino a|rumo a) ")


class Role(StrEnum):
    """cues/scene.yaml explains them."""

    SCENE = "scene"
    NEAR = "near"
    FORCE = "force"
    HOME = "home"
    WARD = "ward"
    CARE = "care"
    WAY = "way"
    DEMONYM = "demonym"


PASSING = (Role.HOME, Role.WARD, Role.CARE, Role.WAY)  # the story only passes through these


def roles_of(report: Report, spans: Sequence[tuple[int, int]]) -> dict[int, Role | None]:
    """By where each name starts. In "hospitais de Joinville e Garuva", the second has the first one's."""
    roles: dict[int, Role | None] = {}
    last_start, last_end = -1, 0
    for start, end in spans:
        between = report.plain[last_end:start] if last_start >= 0 else ""
        if roles.get(last_start) not in (None, Role.SCENE) and _LISTED.fullmatch(between):
            roles[start] = roles[last_start]
        else:
            roles[start] = role_before(report, start)
        if _ROUTE.fullmatch(between) and report.plain.endswith("de ", 0, last_start):  # "de Foz para Irati"
            roles[last_start] = roles[last_start] or Role.WAY
            roles[start] = Role.WAY
        last_start, last_end = start, end
    return roles


def role_before(report: Report, start: int) -> Role | None:
    first = max(report.sentences[report.sentence_at(start)][0], start - _BEFORE_CHARS)
    return next((role for role, regex in _roles() if regex.search(report.plain, first, start)), None)


@cache
def _roles() -> list[tuple[Role, re.Pattern[str]]]:
    return [
        (Role(cue.extras["role"]), re.compile(rf"(?<![a-z0-9])(?:{cue.pattern}) *$"))
        for cue in load_cues("scene").values()
    ]
