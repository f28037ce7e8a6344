"""Pages that say what they are: by their address, their heading or their publishing system's marks."""

from __future__ import annotations

import re
from urllib.parse import unquote, urlsplit

from crawler.extract.records import Reason
from crawler.extract.wording import key

_MISSING = re.compile(
    r"(?:(?:o+ps+|desculpe|erro|error|404|ah nao|que pena|lamentamos|sentimos muito|mas|opa|hmm) )*"
    r"(?:(?:a|o|esta|essa|este|esse) )?(?:(?:pagina|noticia|materia|conteudo|artigo|post|publicacao"
    r"|endereco|url|registro)(?: (?:solicitad\w|procurad\w|que (?:voce )?(?:\w+ ){0,2}\w+))? "
    r"(?:nao (?:foi |pode ser |esta |esta mais )?(?:encontrad\w|localizad\w|existe|disponivel)"
    r"|(?:foi |esta )?(?:removid\w|indisponivel|inexistente|excluid\w))"
    r"(?: mais| ou (?:foi )?\w+| no site| neste blog)?|nada (?:foi )?encontrado(?: aqui)?"
    r"|(?:page |nothing |not )+found|nao (?:encontramos|achamos|(?:foi possivel|conseguimos) "
    r"(?:encontrar|localizar)) (?:\w+ )?(?:pagina|noticia|conteudo|o que voce).*"
    r"|nenhum\w? (?:resultado|noticia|post|registro) (?:foi )?encontrad\w|nao encontrad[oa]"
    r"|parece que (?:nada|esta pagina).*)(?: erro)?(?: 404)?|(?:o+ps+ )?(?:erro |error |http )?404"
    r"(?: erro| error)?"
)
_BLOCKED = re.compile(
    r"just a moment|um momento|attention required.*|access denied|acesso (?:negado|bloqueado)"
    r"|(?:403 )?forbidden|checking your browser.*|verificando (?:seu navegador|se voce e).*"
    r"|(?:bot|human) verification|one moment please|(?:site )?em manutencao|account suspended"
    r"|conta suspensa|50\d (?:bad|service|internal|gateway).*|erro ao estabelecer uma conexao.*"
    r"|erro (?:no|de) banco de dados"
)
_INSTITUTIONAL = re.compile(
    r"(?:(?:nossa|nosso|a|o) )?(?:expediente|quem somos|sobre(?: nos| mim| a empresa"
    r"| [oa] (?:site|portal|jornal|blog|radio)(?: \w+){0,3})?|about(?: us)?|contatos?|contact(?: us)?"
    r"|(?:fale|trabalhe|anuncie) (?:conosco|aqui|com a (?:gente|redacao))|entre em contato(?: conosco)?"
    r"|anuncie(?: .*)?|publicidade|(?:midia|media) kit|assine(?: ja)?|assinaturas?|equipe|historia"
    r"|institucional|(?:politicas?|aviso|termos?) (?:de|e) (?:privacidade|cookies|uso|servico|condicoes"
    r"|comentarios|correcoes|responsabilidade)(?: (?:e|de|do|da)(?: \w\w+){1,4})?"
    r"|(?:politica|linha|principios) editoria\w+|privacidade|privacy policy|termos|lgpd|aviso legal"
    r"|codigo de etica|perguntas frequentes|faq|mapa do site|ouvidoria|acessibilidade|login|entrar|cadastro"
    r"|cadastre se|minha conta|newsletter|pagina de exemplo|pagina exemplo|sample page|programacao"
    r"|fale com [oa](?: \w+){1,4}|mural de recados|peca sua musica|telefones uteis|classificados"
    r"|envie sua (?:noticia|denuncia|pauta))"
)
_APOLOGY = re.compile(
    r"^(?:o+ps+|opa|ih|desculpe|lamentamos|sentimos muito|erro \d{3})\b"
    r"|\bque voce (?:procura|busca|tentou|esta proc)|^(?:a|esta|essa) pagina (?:nao|sumiu|foi)"
)
_OWN_VOICE = re.compile(
    r"\b(?:noss[oa]s?(?! senhora?\b)|conosco|a gente|usamos|seus dados|login|comentarios|deste site)\b"
)
_QUOTED = re.compile(r'["“][^"”]*["”]|^[—–-].*', re.MULTILINE)
_LISTING_HEADING = re.compile(
    r"(?:categoria|tag|autor|autora|arquivos?|editoria|assunto|marcador|m[eê]s|ano|dia|category|author)\s*:"
    r"(?!(?: \S+){6})"
    r"|(?:resultados? d[ae] (?:busca|pesquisa)|voc[eê] (?:pesquisou|buscou)|mostrando postagens"
    r"|arquivos? d[eoa] (?:categoria|tag|autor|m[eê]s)|tudo sobre .{1,25}$"
    r"|(?:[uú]ltimas|todas as|mais) not[ií]cias(?: (?:d\w+|sobre) .{1,30})?$)|.{1,60} archives$",
    re.IGNORECASE,
)
_LISTING_PATH = re.compile(
    r"/(?:tags?|categor(?:y|ia|ias)|author|autor|autores|editorias?|secao|assuntos?|topicos?|tudo-sobre"
    r"|label|busca|search)(?:/[^/]{0,30})?/?$|/(?:page|pagina|pag)[/-]\d{1,4}/?$"
    r"|^(?:/(?!(?:noticia|materia|post|artigo|n)/\d+/?$)\w+)?/(?:19|20)\d\d(?:/\d\d){0,2}/?$|_archive\.html$"
)
_LISTING_QUERY = re.compile(
    r"(?:^|&)(?:s|q|busca|cat|tag|author|m|paged|start|b_start:int|updated-max)=[^&]{2,}"
    r"|view=(?:category|featured)"
)
_STORY_QUERY = re.compile(
    r"(?:^|&)(?:id|p|cod|codigo|(?:id|cod)?_?(?:noticia|materia)(?:_?id)?)=\d", re.IGNORECASE
)
_FRONT_PATH = re.compile(r"/?(?:(?:index|home|default|inicio|capa)(?:\.\w+)?/?)?")
_LISTING_CLASSES = frozenset(
    [
        "archive",
        "search-results",
        "path-frontpage",
        "page-taxonomy",
        "path-taxonomy",
        "view-category",
        "view-featured",
        "portaltype-collection",
        "portaltype-topic",
        "portaltype-folder",
        "portaltype-plone-site",
        "feed-view",
    ]
)
_STORY_CLASSES = frozenset(
    [
        "single",
        "single-post",
        "item-view",
        "portaltype-news-item",
        "portaltype-collective-nitf-content",
        "page-node-type-article",
        "node-type-article",
    ]
)


def kind_by_heading(heading: str) -> Reason | None:
    words = key(heading[:200])
    if _MISSING.fullmatch(words):
        return "soft_404"
    if _BLOCKED.fullmatch(words):
        return "blocked"
    if _INSTITUTIONAL.fullmatch(words):
        return "institutional"
    return "listing" if _LISTING_HEADING.match(heading) else None


def kind_by_tone(heading: str) -> Reason | None:
    """An apology, or the site speaking of itself. Too weak a sign to use on a dated page."""
    words = key(heading[:200])
    if _APOLOGY.search(words):
        return "soft_404"
    return "institutional" if _OWN_VOICE.search(words) and not re.search("[\"“‘']", heading) else None


def kind_by_classes(classes: frozenset[str]) -> Reason | None:
    """The classes that WordPress, Drupal, Joomla, Plone and Blogger put on `<body>`."""
    if "error404" in classes:
        return "soft_404"
    if is_marked_as_story(classes):
        return None
    if classes & _LISTING_CLASSES or {"home", "blog"} <= classes or {"blog", "paged"} <= classes:
        return "listing"
    is_page = any(name.startswith("page-id-") for name in classes)
    if is_page and "home" in classes:
        return "listing"
    return (
        "institutional"
        if is_page or classes & {"node-type-page", "page-node-type-page", "attachment"}
        else None
    )


def is_marked_as_story(classes: frozenset[str]) -> bool:
    return bool(classes & _STORY_CLASSES) and "attachment" not in classes


def _names_a_story(query: str) -> bool:
    """As in `?cat=12&id=991`. Joomla's `view=category&id=8` numbers the category."""
    return _STORY_QUERY.search(query) is not None and not re.search("view=(?:category|featured)", query)


def speaks_of_itself(text: str) -> bool:
    """The first person plural, again and again, outside quotations."""
    return len(_OWN_VOICE.findall(key(_QUOTED.sub("", text[:1500])))) >= 3


def kind_by_address(url: str) -> Reason | None:
    if not url:
        return None
    parts = urlsplit(url)
    path = unquote(parts.path).lower()
    if (not parts.query and _FRONT_PATH.fullmatch(path)) or _LISTING_PATH.search(path):
        return "listing"
    if _LISTING_QUERY.search(parts.query) and not _names_a_story(parts.query) and path.count("-") < 3:
        return "listing"
    if re.fullmatch(r"/p/[\w-]+\.html", path):  # Blogger keeps its fixed pages there
        return "institutional"
    last = re.sub(r"\.\w{2,5}$", "", path.rstrip("/").rpartition("/")[2])
    return "institutional" if not parts.query and _INSTITUTIONAL.fullmatch(key(last)) else None
