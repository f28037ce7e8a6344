"""When an analyst last looked at the incidents."""

from __future__ import annotations

from datetime import datetime, timedelta

from django.urls import reverse

from dashboards.desk.incidents.models import Visit
from dashboards.desk.models import User

# After this long away, the next look is another visit. Within one, a reload keeps what is marked as new.
_AWAY = timedelta(minutes=30)
_FIRST_NEWS = timedelta(hours=24)


def news_since(user: User, now: datetime) -> datetime:
    first = {"news_since": now - _FIRST_NEWS, "looked_at": now}
    visit = Visit.objects.get_or_create(user=user, defaults=first)[0]
    return min(now, visit.looked_at if now - visit.looked_at >= _AWAY else visit.news_since)


def look(user: User, now: datetime, query: str) -> datetime:
    """Notes a look at the list, and returns since when things are new."""
    since = news_since(user, now)
    Visit.objects.filter(user=user).update(news_since=since, looked_at=now, query=query)
    return since


def mark_seen(user: User, until: datetime) -> None:
    Visit.objects.filter(user=user, news_since__lt=until).update(news_since=until)


def last_list(user: User) -> str:
    query = Visit.objects.filter(user=user).values_list("query", flat=True).first()
    return reverse("incidents") + (f"?{query}" if query else "")
