"""The desk's pages of incidents, timed in its own process, with the newest incidents already reviewed."""

import random
import sys
import tempfile
from datetime import UTC, datetime
from itertools import islice, product

from incident_archive import END

from atalaia.context import Context
from atalaia.desk import open_desk

_PERIODS = ("7d", "30d", "365d", "all")
_FILTERS = ("", "kind=homicidio", "region=Oeste", "municipality=Londrina", "review=pending", "q=maconha")
_WAYS = ("region", "municipality", "kind", "month")
_ANALYSTS = 10


def timed_pages(engine, config, reviews, timed):
    """Pairs of a label and its requests' milliseconds. The desk's clock is at the archive's end."""
    from django.utils import timezone

    behind = datetime.now(UTC) - END
    timezone.now = lambda: datetime.now(UTC) - behind
    with tempfile.TemporaryDirectory() as folder:
        open_desk(Context.load({"ATALAIA_CONFIG": str(config), "ATALAIA_DATA": folder}), engine)
        from django.test import Client

        user, ids = _review(engine, reviews)
        client = Client(SERVER_NAME="127.0.0.1")
        client.force_login(user)

        def get(address):
            if (status := client.get(f"/ocorrencias/{address}").status_code) != 200:
                sys.exit(f"the desk answered {status} to {address}")

        cases = [f"{key}/" for key in random.Random(1).sample(ids, 20)]
        for address in ("", "totais/", cases[0]) * 3:  # templates and the map are loaded on first use
            get(address)
        yield "case", [timed(get, address) for address in cases]
        for period in _PERIODS:
            yield f"list, {period}", [timed(get, f"?period={period}&{each}") for each in _FILTERS * 2]
            asked = (f"totais/?period={period}&{each}&by={way}" for each, way in product(_FILTERS, _WAYS))
            yield f"totals page, {period}", [timed(get, address) for address in asked]


def _review(engine, how_many):
    """Nine in ten are confirmed; one in 200 is in review. Each has a step, and one in ten a note."""
    from dashboards.desk.incidents.models import Entry, Review, State
    from dashboards.desk.models import User

    chance = random.Random(1)
    users = [User.objects.create(username=f"analista{number}") for number in range(_ANALYSTS)]
    newest = engine.every(
        "incidents", {"match_all": {}}, ("id", "facts_key", "counted_on"), [{"counted_on": "desc"}]
    )
    reviews = []
    for incident in islice((i for i in newest if chance.random() < 0.9), how_many):
        is_open = chance.random() < 0.005
        reviews.append(
            Review(
                incident.pop("id"),
                state=State.REVIEWING if is_open else State.CONFIRMED,
                assignee=chance.choice(users) if is_open or chance.random() < 0.2 else None,
                version=1,
                **incident,
            )
        )
    Review.objects.bulk_create(reviews)
    steps = [Entry(review=review, author=users[0], text="confirmou") for review in reviews]
    Entry.objects.bulk_create(steps + [Entry(review=r, is_note=True, text="Nota") for r in reviews[::10]])
    return users[0], [review.pk for review in reviews]
