import re

from django.db import models
from django.utils import timezone

_ASKED_ADDRESS = re.compile(r"^(Pediu (?:o site|a página)) \S+")


class AuditEvent(models.Model):
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # A name and not a key, so that the record outlives the account.
    username = models.CharField(max_length=150)
    address = models.CharField(max_length=64, blank=True)
    action = models.CharField(max_length=60)
    detail = models.TextField(blank=True)

    class Meta:
        ordering = ("-at", "-id")

    @property
    def shown(self) -> str:
        """Older entries name what was asked for a collection, which admins may not be allowed to read."""
        return _ASKED_ADDRESS.sub(r"\1 (endereço omitido)", self.detail)
