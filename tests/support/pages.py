# ruff: noqa: E501  (markup reads better unbroken)
"""Invented news pages for the extractor's tests."""

from datetime import datetime

from crawler.extract.page import extract
from crawler.extract.records import PageContext

NOW = datetime.fromisoformat("2025-12-20T10:00:00-03:00")
PUBLISHED = datetime.fromisoformat("2025-12-05T14:30:00-03:00")
URL = "https://serra.example/noticia/481"
SITE = "Jornal da Serra"
TITLE = "Caminhão tomba e espalha carga de milho na rodovia"
STORY = [
    "Um caminhão carregado de milho tombou na curva da serra e interditou as duas pistas por quase três horas.",
    "O motorista, de 44 anos, saiu sozinho da cabine e foi levado ao hospital com ferimentos leves nos braços.",
    "A polícia rodoviária suspeita de falha nos freios, e o tacógrafo foi recolhido para passar por perícia.",
]
P = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
OTHERS = [
    "Vereadores aprovam novo horário para a feira livre",
    "Chuva forte alaga ruas e derruba muro de escola",
    "Cooperativa anuncia safra recorde de feijão no vale",
    "Time da cidade vence clássico e assume a liderança",
]
FILLER = "Moradores de vários bairros acompanharam a reunião e cobraram respostas para problemas antigos da região. "
MENU = "".join(f'<li><a href="/{name}/">{name.title()}</a></li>' for name in ("geral", "policia", "esporte"))
TOP = f'<div><a href="/">{SITE}</a><div>Sábado, 20 de dezembro de 2025</div><ul>{MENU}</ul></div>'
BOTTOM = f"<div>© 2025 {SITE}. Rua das Flores, 100, Centro.</div>"


def cards(template):
    return "".join(
        template.format(title=title, href=f"/noticia/{n}", text=f"{FILLER}É o assunto {n}.")
        for n, title in enumerate(OTHERS)
    )


def document(content, head="", title=f"{TITLE} - {SITE}", body_class="", top=TOP):
    return (
        f'<!DOCTYPE html><html lang="pt-BR"><head><meta charset="utf-8"><title>{title}</title>{head}</head>'
        f'<body class="{body_class}">{top}{content}{BOTTOM}</body></html>'
    )


def story(details="", text=P, after="", above="", **options):
    return document(
        f"<div>{above}<h1>{TITLE}</h1><div>{details}</div><div>{text}</div>{after}</div>", **options
    )


def read(markup, **context):
    body = markup if isinstance(markup, bytes) else markup.encode()
    return extract(body, PageContext(**{"url": URL, "fetched_at": NOW, **context}))
