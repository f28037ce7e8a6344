"""Makes saved searches, and so their alerts, and collections follow a portal that was renamed."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Q

from dashboards.desk.collections.models import Item
from dashboards.desk.criteria import Criteria
from dashboards.desk.models import SavedSearch
from dashboards.desk.periods import CriteriaError
from ir.engine import Engine
from ir.listing import StoredLedger
from ir.search.errors import QueryError
from ir.search.renaming import with_portals_renamed

logger = logging.getLogger(__name__)


def follow_renames(engine: Engine) -> None:
    """One request to the engine. Repeating it changes nothing."""
    ledger = StoredLedger.read(engine).ledger
    if not ledger.renamings:
        return
    retired = {old: listing.name for old, listing in ledger.successors().items()}
    for search in SavedSearch.objects.filter(
        Q(query_string__icontains="portal") | Q(query_string__icontains="site")
    ):
        # A name that passed to another portal means what it meant when the search was saved.
        later = [renaming for renaming in ledger.renamings if renaming.at > search.changed_at]
        try:
            criteria = saved = Criteria.parse(search.query_string)
            for names in (*(renaming.names for renaming in later), retired):
                criteria = _renamed(criteria, names)
        except (CriteriaError, QueryError):
            continue  # it cannot be run either, which its page and its alerts say
        if criteria != saved:
            unchanged = SavedSearch.objects.filter(pk=search.pk, query_string=search.query_string)
            changed_at = later[-1].at if later else search.changed_at
            unchanged.update(query_string=criteria.query_string, changed_at=changed_at)
            logger.info("a saved search now follows a renamed portal", extra={"search": search.pk})
    articles = Item.objects.filter(is_saved=False)
    for old in set(articles.filter(source__in=retired).values_list("source", flat=True)):
        articles.filter(source=old).update(source=retired[old])


def _renamed(criteria: Criteria, names: Mapping[str, str]) -> Criteria:
    portals = tuple(dict.fromkeys(names.get(name, name) for name in criteria.portals))
    return replace(criteria, portals=portals, text=with_portals_renamed(criteria.text, names))
