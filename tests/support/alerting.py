"""Channels and alerts for a running desk."""

from django.utils import timezone

import tests.support.desk  # noqa: F401  (configures Django)
from dashboards.desk.alerts.models import Alert, Channel, Delivery
from dashboards.desk.criteria import Criteria
from dashboards.desk.models import SavedSearch
from tests.support.articles import make_article


def add_channel(receiver, **fields):
    name = f"Canal {Channel.objects.count() + 1}"
    return Channel.objects.create(**{"name": name, "url": receiver.url, "service": "Teste"} | fields)


def add_alert(owner, query_string, *receivers, **fields):
    search = SavedSearch(owner=owner, name="Plantão")
    search.store(Criteria.parse(query_string))
    alert = Alert.objects.create(search=search, **fields)
    alert.channels.set(map(add_channel, receivers))
    return alert


def shooting(key, **fields):
    return make_article(**{"id": key, "title": "Tiroteio no centro"} | fields)


def make_due():
    Delivery.objects.update(due_at=timezone.now())


def announced(webhook):
    """The ids of the articles in each message."""
    return [[article["id"] for article in message["articles"]] for message in webhook.received]
