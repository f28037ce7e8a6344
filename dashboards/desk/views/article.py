"""One stored article, with the reasons for what Atalaia says about it."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from dashboards.desk.availability import reach_engine
from dashboards.desk.differences import Piece, changed_passages
from dashboards.desk.fact_lines import fact_lines
from ir.article import Article
from ir.erasure import is_erased
from ir.search.lookup import get_article, get_story, get_versions
from ir.versions import dropped_count

_REPORTS_SHOWN = 8
_DATE_SOURCES = {
    "selector": "Lida no ponto da página que o administrador indicou para este portal.",
    "json_ld": "Declarada pelo portal nos dados estruturados da página.",
    "meta": "Declarada pelo portal nos metadados da página.",
    "time": "Lida na marcação de data da página.",
    "text": "Lida no texto da página, perto do título.",
    "relative": "Calculada de uma indicação como “há 2 horas”, a partir do momento da coleta.",
    "embedded": "Lida em dados embutidos no código da página.",
    "feed": "Informada pelo feed ou pelo mapa do site do portal.",
    "url": "Lida no endereço da página.",
    **dict.fromkeys(("bluesky", "mastodon", "telegram"), "Informada pela rede em que foi publicada."),
    "mail": "É a do envio do e-mail, conferida com a da chegada.",
}
_PRECISIONS = {"hour": "Vale a hora, não os minutos.", "day": "Só o dia foi informado, sem a hora."}


class Change(NamedTuple):
    article: Article  # as it stood after the change
    title: list[list[Piece]]
    text: list[list[Piece]]


def article_page(request: HttpRequest, article_id: str) -> HttpResponse:
    engine = reach_engine()
    article = get_article(engine, article_id)
    if article is None:
        raise Http404
    story = get_story(engine, article.story_id) if article.story_id else []
    reports = [report for report in story if report.id != article.id]
    versions = [*get_versions(engine, article.id), article] if article.version > 1 else []
    context = {
        "article": article,
        "is_erased": is_erased(article),
        "paragraphs": [line for line in article.maintext.splitlines() if line.strip()],
        # A short post is all in its title.
        "is_all_title": article.maintext.rstrip(".: ") == article.title,
        "has_own_description": not article.maintext.startswith((article.description or "")[:80]),
        "date_origin": date_origin(article),
        "facts": fact_lines(article),
        "evidence": [(slug, article.topic_evidence.get(slug, [])) for slug in article.topics],
        "original": get_article(engine, article.copy_of) if article.copy_of else None,
        "reports": reports[:_REPORTS_SHOWN],
        "has_more_reports": len(reports) > _REPORTS_SHOWN,
        "dropped_versions": dropped_count(versions),
        "changes": [
            Change(new, changed_passages(old.title, new.title), changed_passages(old.maintext, new.maintext))
            for old, new in reversed(list(pairwise(versions)))
        ],
    }
    return render(request, "desk/article/page.html", context)


def date_origin(article: Article) -> str:
    if article.date_publish is None:
        return "A página não diz quando foi publicada. Nas buscas vale o momento da coleta."
    source = _DATE_SOURCES.get(article.date_source or "", "Veio com a notícia, no arquivo importado.")
    return f"{source} {_PRECISIONS.get(article.date_precision or '', '')}".strip()
