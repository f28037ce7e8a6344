"""What an element's tag, class and id suggest. Hints only weigh: a page without any is still read."""

from __future__ import annotations

import re
from functools import lru_cache


class Hint:
    """Bit flags, as plain integers because every element of every page is tested against them."""

    FRAME = 1  # menus, sidebars and footers
    ASIDE = 2  # related items, sharing, adverts and the like
    COMMENTS = 4
    CAPTION = 8
    HIDDEN = 16
    DATE = 32
    UPDATED = 64
    AUTHOR = 128
    META = 256  # the line of details around a headline
    TITLE = 512
    KICKER = 1024
    BODY = 2048
    ARTICLE = 4096
    SUBTITLE = 8192
    MASTHEAD = 16384
    AUTHOR_LINK = 32768
    FORM = 65536

    ELSEWHERE = FRAME | ASIDE | COMMENTS
    NOT_BODY = ELSEWHERE | CAPTION | HIDDEN | AUTHOR | META | FORM


_BY_TAG = {
    "nav": Hint.FRAME,
    "aside": Hint.FRAME,
    "footer": Hint.FRAME,
    "dialog": Hint.FRAME,
    "marquee": Hint.FRAME,
    "header": Hint.MASTHEAD,
    "figcaption": Hint.CAPTION,
    "time": Hint.DATE,
    "address": Hint.AUTHOR,
    "article": Hint.ARTICLE,
    "form": Hint.FORM,
}
_BY_WORDS = {
    Hint.FRAME: r"nav|navbar|navigation|menu|submenu|megamenu|sidebar|side bar|lateral|aside|footer|rodape"
    r"|complementary|contentinfo|breadcrumbs?|migalhas?|cookies?|lgpd|consent|gdpr|modal|popup|dialog"
    r"|offcanvas|off canvas|ticker|topbar|top bar|copyright|portlet|moduletable|widget area",
    Hint.ASIDE: r"related\w*|relacionad\w+|relacionados|recomend\w+|recommend\w*|leia ?(?:tambem|mais)"
    r"|veja ?(?:tambem|mais)|saiba ?mais|read (?:more|also|too|next)|see also|mais ?(?:lidas|vistas|noticias)"
    r"|most (?:read|viewed)|popular|trending|latest|recent|ultimas|outras|share\w*|sharing|compartilh\w+"
    r"|social|sociais|newsletter|subscribe|subscription|signup|assine|ads?|adv|advert\w*|adsbygoogle"
    r"|publicidade|anuncios?|banner|sponsor\w*|promo|cta|taboola|outbrain|tags|tagcloud|labels|pagination"
    r"|paginacao|pager|prev|previous|next post|post next|bio|biography|toc|table of contents|toolbar"
    r"|tooltip|twitter tweet|instagram media|tiktok embed|post template|enquete|poll|donat\w+|apoie",
    Hint.COMMENTS: r"comments?|commentlist|comentarios?|coments?|disqus|respond|replies|wpdiscuz",
    Hint.CAPTION: r"caption\w*|legenda|credit|credito|gallery|galeria|carousel|slideshow|slider|player"
    r"|(?:image|imagem|img|foto|photo|media|video) (?:desc\w*|info|title|author|autor|source|text)",
    Hint.HIDDEN: r"sr only|screen reader\w*|visually ?hidden|element invisible|hidden structure|print only",
    Hint.DATE: r"date\w*|data|datahora|time|timestamp|hora|horario|published|publicado|publicacao|pubdate"
    r"|posted|created|postdate|submitted|dia",
    Hint.UPDATED: r"updated?|modified|atualizad[oa]|atualizacao|modificado",
    Hint.AUTHOR: r"authors?|autor|autora|autores|autoria|by ?line|assinatura|signature|reporter|createdby"
    r"|writer|jornalista|user name",
    Hint.META: r"(?:post|entry|article|single) (?:meta|info|details|categories|footer)|postmeta\w*|metadata",
    Hint.TITLE: r"title|titulos?|tit|headline|manchete|heading",
    Hint.KICKER: r"kicker|chapeu|retranca|overline|eyebrow|antetitulo|sobretitulo|editoria|hat|cartola"
    r"|badge|cat|category",
    Hint.SUBTITLE: r"sub ?title|sub ?titulo|sub ?headline|linha ?fina|gravata|sutia|excerpt|standfirst"
    r"|resumo|sumario|chamada|olho|document description",
    Hint.BODY: r"(?:article|entry|post|news|story|single|noticia|materia) ?"
    r"(?:body|content|text|texto|conteudo)"
    r"|(?:corpo|texto|conteudo) (?:d[ao] )?(?:noticia|materia|post)|field name body",
    Hint.MASTHEAD: r"masthead|logo|site (?:title|name|header|branding|description)|brand|topo|cabecalho",
}
_WORD_PATTERNS = [(hint, re.compile(rf"\b(?:{words})\b")) for hint, words in _BY_WORDS.items()]
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Classes that describe the story's subject, the page's state or a style, not the element's purpose.
_NOT_A_PURPOSE = re.compile(
    r"(?:tag|category|categoria|author|has|no|with|without|sem|com|is|not|js|fa|icon|bg|text|border|margin"
    r"|margem|reset|padding)-(?!(?:name|box|bio|info|desc|link|wrap|card|content|date|caption))|.*[:\[]"
)
_MAX_NAMES_CHARS = 400


def hints_of(tag: str, classes: str | None, identifier: str | None, role: str | None) -> int:
    hints = _BY_TAG.get(tag, 0)
    if tag == "body" or tag == "html":
        return hints
    if classes:
        hints |= _of_names(classes[:_MAX_NAMES_CHARS])
    if identifier and len(identifier) < 32 and tag[0] != "h":  # a heading's id is its own words
        hints |= _of_name(identifier)
    if role:
        hints |= Hint.MASTHEAD if role == "banner" else _of_names(role[:_MAX_NAMES_CHARS])
    return hints


@lru_cache(maxsize=8192)
def _of_names(names: str) -> int:
    hints = 0
    for name in names.split():
        hints |= _of_name(name)
    return hints


@lru_cache(maxsize=8192)
def _of_name(name: str) -> int:
    return 0 if _NOT_A_PURPOSE.match(name) else _of_words(" ".join(_WORD.findall(name)).lower())


_ANY_WORD = re.compile(rf"\b(?:{'|'.join(_BY_WORDS.values())})\b")


@lru_cache(maxsize=8192)
def _of_words(words: str) -> int:
    if not _ANY_WORD.search(words):
        return 0
    return sum(hint for hint, pattern in _WORD_PATTERNS if pattern.search(words))


def forget_names() -> None:
    for cached in (_of_names, _of_name, _of_words):
        cached.cache_clear()
