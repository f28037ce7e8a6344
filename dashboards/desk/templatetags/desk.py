"""Tags and filters that every template has without loading them."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html

from dashboards.desk import wording
from dashboards.desk.repeats import STAMP_FIELD
from dashboards.desk.runtime import current
from ir.article import Article
from ir.search.highlights import Passage, Segment
from ir.source_kinds import MAIL_HOST, SOURCE_KIND_LABELS
from ir.urls import host_of, is_web_url

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Replaces Django's tag, which no form can do without, so that none lacks the stamp of `repeats`."""
    field = '{}<input type="hidden" name="{}" value="{}">'
    return format_html(field, CsrfTokenNode().render(context), STAMP_FIELD, secrets.token_hex(16))


@register.simple_tag
@lru_cache
def icon(name: str) -> str:
    sprite = static("desk/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.filter
def web_url(url: str | None) -> str:
    """Empty unless http(s). Every address that came from outside goes through this before an href."""
    return url if url and is_web_url(url) and host_of(url) != MAIL_HOST else ""


@register.filter
def source_kind_label(kind: str) -> str:
    return SOURCE_KIND_LABELS.get(kind, kind)


@register.filter
def topic_label(slug: str) -> str:
    return current().topic_labels().get(slug, slug)


@register.filter
def number(value: float | None) -> str:
    return wording.number(value) if isinstance(value, int | float) else ""


@register.filter
def svg(value: float) -> str:
    """With a decimal point: left alone, Django writes the Brazilian comma."""
    return f"{value:.2f}"


@register.filter
def counted(count: int, nouns: str) -> str:
    """`{{ total|counted:"notícia,notícias" }}`"""
    return wording.counted(count or 0, *nouns.split(","))


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else ""


@register.filter
def duration(seconds: float | None) -> str:
    return wording.duration(seconds) if isinstance(seconds, int | float) else ""


@register.filter
def moment(instant: datetime | None) -> str:
    return wording.moment(instant) if instant else ""


@register.filter
def ago(instant: datetime | None) -> str:
    return wording.ago(instant, timezone.now()) if instant else ""


@register.filter
def published(article: Article) -> str:
    """The article's date, with no more precision than the portal gave."""
    if article.date_publish is None:
        return f"sem data, vista em {wording.moment(article.date_download)}"
    if article.date_precision == "day":
        # Midnight in the portal's zone may be the day before in ours.
        return f"{article.date_publish:%d/%m/%Y}"
    return wording.moment(article.date_publish)


@register.filter
def run_together(passages: Sequence[Passage]) -> Passage:
    """One passage, with a single ellipsis at each gap."""
    segments: list[Segment] = []
    for first, *rest in filter(None, passages):
        if segments:
            text = first.text.removeprefix("…") if segments[-1].text.endswith("…") else first.text
            segments.append(Segment(" ", False))
            first = Segment(text, first.is_match)
        segments += [first, *rest]
    return tuple(segments)


@register.simple_tag(takes_context=True)
def plug(context: template.Context, name: str, **values: object) -> str:
    """Includes another app's template, if it has one of that name."""
    assert context.template is not None
    try:
        part = context.template.engine.get_template(name)
    except template.TemplateDoesNotExist:
        return ""
    with context.push(**values):
        return part.render(context)
