"""Trying things out before saving, and asking for a sweep."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from dashboards.desk import audit
from dashboards.desk.access import admin_required
from dashboards.desk.administration.contract import Refusal, Sample, Trial
from dashboards.desk.administration.forms import SELECTOR_LABELS
from dashboards.desk.administration.sections import SECTIONS, administration
from ir.health import STATUS_LABELS

# A running scheduler takes the request within a second.
_UNHEARD_AFTER = timedelta(seconds=30)
_FORGOTTEN_AFTER = timedelta(hours=2)
_SOURCES = {"front": "Página inicial", "feed": "Feed", "index": "Índice de sitemaps", "sitemap": "Sitemap"}
_REASONS = {
    "listing": "lista de notícias",
    "soft_404": "aviso de página inexistente",
    "institutional": "página institucional",
    "needs_javascript": "exige JavaScript",
    "paywall": "só para assinantes",
    "blocked": "acesso bloqueado",
    "redirect": "redirecionamento",
    "no_body": "sem texto de notícia",
    "empty": "página vazia",
    "binary": "não é uma página",
    "not_html": "não é uma página",
    "truncated": "página incompleta",
    "too_large": "grande demais",
    "too_deep": "estrutura ilegível",
    "too_old": "antiga demais",
    "not_found": "não encontrada",
    "robots": "proibida pelo robots.txt",
}
_OTHER_REASON = "outro motivo"


@admin_required
@require_POST
def examine(request: HttpRequest) -> HttpResponse:
    """A listed portal, as it stands."""
    key = request.POST.get("chave", "")
    try:
        name = administration().start_trial(key, {})
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(SECTIONS["portals"].url)
    return redirect(trial_address(key, name))


def trial_address(key: str | None, name: str) -> str:
    query = {"chave": key, "exame": name} if key else {"exame": name}
    return f"{reverse('administration:portals-edit')}?{urlencode(query)}"


@admin_required
def outcome(request: HttpRequest, name: str) -> HttpResponse:
    trial = administration().trial(name) or Trial(
        failure="Este exame não está mais guardado. Examine de novo."
    )
    if trial == Trial() and "HX-Request" in request.headers:
        return HttpResponse(status=204)  # htmx leaves the page as it is, and asks again
    context: dict[str, Any] = {"trial": trial, "trial_name": name}
    if report := trial.report:
        context |= {
            "status": STATUS_LABELS[report.health.status],
            "sources": [(_SOURCES.get(source.kind, "Seção"), source) for source in report.sources],
            "passed_over": [
                (_REASONS.get(why, _OTHER_REASON), n) for why, n in report.passed_over.items() if n
            ],
        }
    if trial.sample:
        context |= _sample(trial.sample)
    template = "outcome" if "HX-Request" in request.headers else "outcome_page"
    return render(request, f"administration/{template}.html", context)


@admin_required
@require_POST
def sweep(request: HttpRequest) -> HttpResponse:
    administration().ask_for_sweep()
    audit.record(request, "config.sweep", "Pediu uma varredura")
    messages.success(
        request, "Varredura pedida. Ela passa por todos os portais, e pode levar mais de uma hora."
    )
    return redirect("portals")


def waiting_sweep() -> dict[str, Any]:
    asked_at = administration().sweep_asked_at()
    is_unheard = asked_at and _UNHEARD_AFTER < timezone.now() - asked_at < _FORGOTTEN_AFTER
    return {"unheard_sweep": asked_at if is_unheard else None}


def tagging(request: HttpRequest, topics: str) -> dict[str, Any]:
    title, text = (request.POST.get(field, "").strip() for field in ("sample_title", "sample_text"))
    if not (title or text):
        return {"needs_text": True}
    article, labels = administration().tagged(topics, title, text)
    return {
        "tagged": article,
        "evidence": [(labels[s], words) for s, words in article.topic_evidence.items()],
    }


def _sample(sample: Sample) -> dict[str, Any]:
    return {
        "reason": _REASONS.get(sample.reason or "", _OTHER_REASON),
        "matches": [(SELECTOR_LABELS[field], count) for field, count in sample.matches.items()],
    }
