"""Judging a result, and removing a word that the judgments added."""

from __future__ import annotations

from urllib.parse import urlencode

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from dashboards.desk.criteria import Criteria
from dashboards.desk.links import Links
from dashboards.desk.marks import changed_marks, is_same_search, with_stored_marks
from dashboards.desk.models import SavedSearch
from dashboards.desk.periods import CriteriaError
from dashboards.desk.views.asking import criteria_of, opened_search


@require_POST
@transaction.atomic
def give_feedback(request: HttpRequest) -> HttpResponse:
    """The address holds the search, and the body the button that was pressed."""
    saved = opened_search(request, request.GET)
    if saved:  # two tabs take turns
        saved = SavedSearch.objects.select_for_update().get(pk=saved.pk)
    shown, criteria = Criteria.parse(request.GET), criteria_of(request.GET, saved)
    try:
        # A button does what it said on its page, whatever was marked since: a double click undoes nothing.
        pressed = _pressed(shown, request.POST)
        criteria = with_stored_marks(pressed, criteria, changed_marks(shown, pressed))
    except CriteriaError as error:
        messages.error(request, error.portuguese)
    else:
        criteria = criteria if criteria.relevant or criteria.irrelevant else criteria.without_feedback()
        # Judgments are kept at once, unless the analyst is trying out a change to the saved search.
        if saved and is_same_search(saved.criteria, criteria):
            saved.store(criteria)
    place = [
        (key, request.GET[key])
        for key in ("page", "at")
        if key in request.GET and "clear" not in request.POST
    ]
    return redirect(f"{reverse('search')}?{urlencode(Links('search', criteria, saved).fields() + place)}")


def _pressed(criteria: Criteria, form: QueryDict) -> Criteria:
    for name, is_relevant in (("relevant", True), ("irrelevant", False)):
        if name in form:
            criteria = criteria.judged(str(form[name]), is_relevant)
    if "drop" in form:
        criteria = criteria.toggled("dropped", str(form["drop"]))
    return criteria.without_feedback() if "clear" in form else criteria
