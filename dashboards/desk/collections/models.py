"""Collections hold only ids, so that a forgotten article leaves no text behind."""

from __future__ import annotations

import uuid
from functools import cached_property

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from dashboards.desk.models import User

MAX_NAME_CHARS = 100
MAX_SOURCE_CHARS = 300


def new_key() -> str:
    return uuid.uuid4().hex


class Collection(models.Model):
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="collections")
    name = models.CharField(max_length=MAX_NAME_CHARS)
    # Names the collection in the engine, which may outlive this database and its numbering.
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    is_shared = models.BooleanField(default=False)  # every account may read it, whatever its `shares`
    created_at = models.DateTimeField(default=timezone.now)

    items: models.Manager[Item]
    intakes: models.Manager[Intake]
    shares: models.Manager[Share]
    cases: models.Manager[Case]

    class Meta:
        constraints = [models.UniqueConstraint(fields=("owner", "name"), name="collection_name_per_owner")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collections:pages", args=[self.pk])

    @classmethod
    def owned_by(cls, user: User) -> models.QuerySet[Collection]:
        return cls.objects.filter(owner=user).order_by(Lower("name"))

    @classmethod
    def visible_to(cls, user: User) -> models.QuerySet[Collection]:
        return cls._of(user, Share.objects.all(), models.Q(is_shared=True))

    @classmethod
    def editable_by(cls, user: User) -> models.QuerySet[Collection]:
        return cls._of(user, Share.objects.filter(right=Right.EDIT), models.Q())

    @classmethod
    def _of(cls, user: User, shares: models.QuerySet[Share], also: models.Q) -> models.QuerySet[Collection]:
        granted = models.Q(pk__in=shares.filter(user=user).values("collection"))
        found = cls.objects.filter(models.Q(owner=user) | granted | also)
        return found.select_related("owner").order_by(Lower("name"))

    def is_editable_by(self, user: User) -> bool:
        return self.owner == user or any(s.user == user and s.right == Right.EDIT for s in self.shared_with)

    @cached_property
    def shared_with(self) -> list[Share]:
        return list(self.shares.select_related("user").order_by("user__username"))


class Right(models.TextChoices):
    READ = "read", "Pode ler"
    EDIT = "edit", "Pode editar"


class Share(models.Model):
    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="shares")
    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="+")
    right = models.CharField(max_length=10, choices=Right)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("collection", "user"), name="share_once")]


class Case(models.Model):
    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="cases")
    story_id = models.TextField(db_index=True)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("collection", "story_id"), name="case_once")]


class Item(models.Model):
    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="items")
    article_id = models.CharField(max_length=64, db_index=True)
    source = models.CharField(max_length=MAX_SOURCE_CHARS)  # the portal's or the site's name
    is_saved = models.BooleanField(default=False)  # in the index of saved pages, not among the articles
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=("collection", "article_id"), name="item_once")]


class Intake(models.Model):
    """How many of a request's pages have become items. Those removed since must not come back."""

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="intakes")
    request_id = models.CharField(max_length=32, unique=True)
    taken = models.PositiveIntegerField(default=0)
