"""Totals in a briefing's words, beside those of the previous period."""

from __future__ import annotations

from collections.abc import Mapping

from dashboards.desk.briefing.content import Figure, Table
from dashboards.desk.incidents.figures import FIGURES
from dashboards.desk.wording import counted, number
from dashboards.geography.shading import figure
from ir.incidents.totals import Total, Totals

# Below this, one more event is a large percentage, which says less than the difference does.
_LEAST_FOR_PERCENT = 20


def headline_figures(now: Total, before: Total | None) -> list[Figure]:
    def compared(name: str) -> tuple[str, str]:
        if before is None:
            return "", ""
        return f"antes: {figure(getattr(before, name))}", change(getattr(now, name), getattr(before, name))

    return [Figure(label, figure(getattr(now, name)), *compared(name)) for name, label in FIGURES.items()]


def change(now: float, before: float) -> str:
    difference = round(now - before, 3)
    if not difference:
        return "igual"
    sign = "+" if difference > 0 else "−"
    percent = round(100 * abs(difference) / before) if before >= _LEAST_FOR_PERCENT else 0
    return f"{sign}{figure(abs(difference))}" + (f" ({sign}{number(percent)}%)" if percent else "")


def table(
    heading: str, now: Totals, before: Totals | None, labels: Mapping[str | None, str], note: str = ""
) -> Table:
    """What happened only in the previous period keeps its row, so that both columns add up."""

    def row(label: str, total: Total, earlier: Total | None) -> list[str]:
        count, *toll = (figure(getattr(total, name)) for name in FIGURES)
        return [label, count, *([number(earlier.incidents)] if earlier else []), *toll]

    keys = sorted({**now.rows, **(before.rows if before else {})}, key=lambda key: key is None)
    earlier = {key: before.rows.get(key, Total()) for key in keys} if before else {}
    rows = [row(labels.get(key, key or ""), now.rows.get(key, Total()), earlier.get(key)) for key in keys]
    count, *toll = FIGURES.values()
    header = [heading, count, *(["Antes"] if before else []), *toll]
    last = row("Total", now.total, before.total if before else None)
    return Table(f"Por {heading.lower()}", header, rows, last, note)


def reliability(total: Total, confirmed: int, elsewhere: int) -> str:
    """How far the count can be trusted. `elsewhere` is how many happened outside the state."""
    if not total.incidents:
        return "Nenhuma ocorrência foi encontrada."
    checked = counted(confirmed, "confirmada", "confirmadas") if confirmed else "nenhuma confirmada"
    parts = [f"{checked} por analista"]
    lacks = {
        "sem município identificado": total.without_municipality - elsewhere,
        "fora do estado": elsewhere,
        "sem dia informado": total.without_date,
    }
    parts += (f"{number(count)} {lack}" for lack, count in lacks.items() if count)
    return f"{counted(total.incidents, 'ocorrência', 'ocorrências')}: {', '.join(parts)}."
