"""A search kept under a name, with its owner's judgments."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from dashboards.desk.criteria import Criteria
from dashboards.desk.models.accounts import User
from ir.search.request import SearchRequest


class SavedSearch(models.Model):
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="saved_searches")
    name = models.CharField("nome", max_length=120)
    # The criteria as in the search page's address, but for the judgments.
    query_string = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    judgments: models.Manager[Judgment]

    class Meta:
        ordering = ("name", "id")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('search')}?{self.criteria.query_string}&saved={self.pk}"

    @property
    def criteria(self) -> Criteria:
        judgments = list(self.judgments.all())
        return replace(
            Criteria.parse(self.query_string),
            relevant=tuple(j.article_id for j in judgments if j.is_relevant),
            irrelevant=tuple(j.article_id for j in judgments if not j.is_relevant),
        )

    def request(self, now: datetime) -> SearchRequest:
        """See `Criteria.request`."""
        return self.criteria.request(now)

    @transaction.atomic
    def store(self, criteria: Criteria) -> None:
        """Saves the search with these criteria and their judgments."""
        self.query_string = replace(criteria, relevant=(), irrelevant=()).query_string
        self.changed_at = timezone.now()
        self.save()
        self.judgments.all().delete()
        verdicts = dict.fromkeys(criteria.relevant, True) | dict.fromkeys(criteria.irrelevant, False)
        Judgment.objects.bulk_create(
            Judgment(search=self, article_id=article_id, is_relevant=is_relevant)
            for article_id, is_relevant in verdicts.items()
        )


class Judgment(models.Model):
    search = models.ForeignKey(SavedSearch, on_delete=models.CASCADE, related_name="judgments")
    article_id = models.TextField()
    is_relevant = models.BooleanField()

    class Meta:
        ordering = ("id",)
        constraints = (models.UniqueConstraint(fields=("search", "article_id"), name="one_judgment_each"),)
