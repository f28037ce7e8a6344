from typing import Any

from django.http import HttpRequest
from ninja import Field, Router

from dashboards.desk.api import schemas
from dashboards.desk.availability import reach_engine
from ir.health import read_health
from ir.outage import outage_problems

router = Router(tags=["health"])


class PortalHealth(schemas.PortalHealth):
    coverage: float | None = Field(description="The share of its listed, recent articles that was stored.")
    listed: int
    missed: int
    missed_reason: str | None = Field(description="The commonest.")
    missed_examples: list[str]


class Health(schemas.Health):
    portals: list[PortalHealth]  # type: ignore[assignment]
    problems: list[str] = []  # present only while the portals are unreachable


@router.get("/health", response={200: Health, frozenset({401, 503}): schemas.Problem}, exclude_unset=True)
def health(request: HttpRequest) -> dict[str, Any]:
    """How many articles there are, when a crawler last reported, and each portal's health."""
    engine = reach_engine()
    portals = read_health(engine)
    problems = outage_problems(portals)
    return {
        "articles": engine.client.count(index=engine.alias("articles"))["count"],
        "crawler_seen_at": max((portal.checked_at for portal in portals), default=None),
        "portals": portals,
    } | ({"problems": problems} if problems else {})
