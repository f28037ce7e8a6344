"""Why one address gave no article: in English for admins, and in Portuguese for analysts."""

from __future__ import annotations

from typing import NamedTuple

from crawler.health.causes import CAUSES


class Why(NamedTuple):
    detail: str
    label: str


_REASONS = {
    "listing": Why("it was taken for a list of articles", "Página tomada por lista de notícias"),
    "institutional": Why("it was taken for a page about the site", "Página tomada por texto institucional"),
    "no_body": Why("it has no text, as when it only holds a video", "Página sem texto (só vídeo ou imagem)"),
    "empty": Why("the page is empty", "Página vazia"),
    "soft_404": Why("the page says that it does not exist", "A página diz que não existe"),
    "not_found": Why("the page is not found", "Página não encontrada"),
    "needs_javascript": Why("its text appears only with JavaScript", "O texto só aparece com JavaScript"),
    "paywall": Why("it is behind a paywall", "Conteúdo só para assinantes"),
    "moved": Why("it redirects out of the portal", "Leva para fora do portal"),
    "redirect": Why("the page only leads to another", "A página só leva a outra"),
    "not_html": Why("it is not a web page", "Não é uma página"),
    "binary": Why("it is a file, not a web page", "É um arquivo, não uma página"),
    "truncated": Why("the page breaks off", "A página chega cortada"),
    "too_large": Why("the page is too large", "Página grande demais"),
    "too_deep": Why("its markup is nested too deeply", "Página ilegível"),
    "hung": Why("it hangs the extractor", "Página ilegível"),
    "crashed": Why("it crashes the extractor", "Página ilegível"),
    "replaced": Why("something else shows in its place", "Outra página no lugar da notícia"),
    "not_included": Why("it matches none of the portal's `include`", "Fora do filtro do portal"),
    "incomplete": Why("a later page of the story is missing", "Guardada sem a continuação"),
    "unwanted": Why(
        "its address looks like a file's or the site's own machinery, and was not fetched",
        "O endereço não parece de notícia",
    ),
    "presumed_old": Why(
        "the articles listed around it were old, so it was not fetched", "Presumida antiga, pelas vizinhas"
    ),
    "waiting": Why("it is still waiting to be fetched", "Ainda na fila de coleta"),
    "too_old": Why("it is older than crawl.max_age", "Notícia antiga"),
    "listed_as_old": Why("a feed or sitemap dates it before crawl.max_age", "Listada com data antiga"),
    "not_crawled": Why("its portal has not been crawled on this host", "Portal ainda não percorrido"),
    "not_seen": Why(
        "no feed, sitemap or page that was read has listed it as recent", "Não aparece no que foi lido"
    ),
    "not_fetched": Why("it was passed over without being fetched", "Descartada sem leitura"),
}


def describe(reason: str, detail: str = "") -> Why:
    """A failure to fetch is worded as it is for a whole portal."""
    if reason in _REASONS:
        return _REASONS[reason]
    wording = CAUSES.get(reason)
    if wording is None:
        return Why(reason, reason)
    return Why(wording.detail.format(detail=detail), wording.cause_label.format(detail=detail))
