"""Judging a result, and removing a word that the judgments added."""

from __future__ import annotations

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from dashboards.desk.criteria import Criteria
from dashboards.desk.links import Links
from dashboards.desk.periods import CriteriaError
from dashboards.desk.views.asking import opened_search


@require_POST
def give_feedback(request: HttpRequest) -> HttpResponse:
    """The address holds the search, and the body the button that was pressed."""
    criteria = Criteria.parse(request.GET)
    saved = opened_search(request, request.GET)
    try:
        # Read back, so that what is stored has passed the same checks as an address.
        criteria = Criteria.parse(_pressed(criteria, request.POST).query_string)
    except CriteriaError as error:
        messages.error(request, error.portuguese)
    else:
        # Judgments are kept at once, unless the analyst is trying out a change to the saved search.
        if saved and saved.criteria.without_feedback() == replace(
            criteria.without_feedback(), sort=saved.criteria.sort, unfolded=saved.criteria.unfolded
        ):
            saved.store(criteria)
    return redirect(Links("search", criteria, saved).to())


def _pressed(criteria: Criteria, form: QueryDict) -> Criteria:
    for name, is_relevant in (("relevant", True), ("irrelevant", False)):
        if name in form:
            criteria = criteria.judged(str(form[name]), is_relevant)
    if "drop" in form:
        criteria = criteria.toggled("dropped", str(form["drop"]))
    has_judgments = criteria.relevant or criteria.irrelevant
    return criteria if has_judgments and "clear" not in form else criteria.without_feedback()
