# ruff: noqa: E501  (markup reads better unbroken)
import pytest

from tests.support.pages import FILLER, OTHERS, SITE, TITLE, P, cards, document, read, story

TEXT = f"<p>{FILLER * 2}</p><p>{FILLER * 3}</p>"
EXCERPTS = cards('<div><h2><a href="{href}">{title}</a></h2><span>19/12/2025 08:00</span><p>{text}</p></div>')
WHOLE_POSTS = cards(
    '<article><h2 class="t"><a href="{href}">{title}</a></h2><p>Por Ana Reis, 19/12/2025</p><div><p>{text}</p>'
    + TEXT
    + "</div></article>"
)
CLAIMS_ARTICLE = '<meta property="og:type" content="article">'


def titled(heading, content=TEXT, **options):
    return document(f"<div><h1>{heading}</h1>{content}</div>", title=f"{heading} - {SITE}", **options)


PAGES = {
    "front page": ("listing", document(EXCERPTS, title=f"{SITE} - As notícias da região serrana", head=CLAIMS_ARTICLE)),
    "section": ("listing", titled("Polícia", EXCERPTS)),
    "section with a long name": ("listing", titled("Notícias de polícia e segurança pública na serra", EXCERPTS)),
    "author with a biography": ("listing", titled("Ana Maria dos Reis", f"<p>{FILLER * 3}</p>{EXCERPTS}")),
    "only links": ("listing", titled("Geral", cards('<p>19/12/2025 <a href="{href}">{title}</a></p>'))),
    "cards that are links": ("listing", titled("Geral", cards('<a href="{href}"><h2>{title}</h2><p>{text}</p></a>'))),
    "cards with a button": (
        "listing",
        document(cards('<div><h2>{title}</h2><p>19/12/2025</p><p>{text}</p><a href="{href}">Leia mais</a></div>'), title=SITE),
    ),
    "archive of whole posts": ("listing", document(WHOLE_POSTS, title=SITE)),
    "archive of one post": ("listing", story("05/12/2025", body_class="archive tag")),
    "label of one post": (
        "listing",
        document(f'<div><h3><a href="/2025/12/a.html">{OTHERS[0]}</a></h3><p>19/12/2025</p>{TEXT}</div>', title=f"{SITE}: Feira"),
    ),
    "not found": ("soft_404", titled("Ops! Página não encontrada", TEXT + EXCERPTS)),
    "not found in other words": ("soft_404", titled("Esta notícia não está mais disponível")),
    "not found in the text": ("soft_404", titled("Aviso aos nossos leitores", "<p>A página que você procura não existe. Use a busca ou volte à capa.</p>")),
    "apology": ("soft_404", titled("Ops, algo deu errado por aqui")),
    "the site on itself": ("institutional", titled("Conheça a nossa história")),
    "featured story": ("listing", document(f'<div><h1>{TITLE}</h1><p>19/12/2025</p><p>{FILLER}</p><a href="/9">Leia a matéria completa</a></div>{EXCERPTS}', title=SITE)),
    "privacy": ("institutional", titled("Política de Privacidade e Cookies", f"<p>Atualizado em 05/12/2025</p>{TEXT}")),
    "about": ("institutional", titled("Quem somos", head=CLAIMS_ARTICLE)),
    "about the site by name": ("institutional", titled(f"Sobre o {SITE}")),
    "advertise by name": ("institutional", titled(f"Anuncie no {SITE} e venda mais")),
    "short undated heading": ("institutional", titled("Telefones úteis")),
    "wordpress page": ("institutional", titled("Conheça a trajetória do nosso grupo", body_class="page page-id-2")),
    "paywall": ("paywall", story("05/12/2025 14:30", "<p>Conteúdo exclusivo para assinantes. Já é assinante? Entre.</p>")),
    "challenge": ("blocked", "<html><title>Just a moment...</title><body><h1>serra.example</h1></body></html>"),
    "empty application": ("needs_javascript", '<html><title>Serra</title><div id="app"></div><script src="/a.js"></script></html>'),
    "refresh": ("redirect", '<html><meta http-equiv="refresh" content="0; URL=/novo"></html>'),
    "video only": ("no_body", story("05/12/2025 14:30", '<iframe src="/video"></iframe>')),
}  # fmt: skip


@pytest.mark.parametrize("url", ["", "https://serra.example/x"])
@pytest.mark.parametrize("name", PAGES)
def test_other_pages_are_refused_with_their_reason(name, url):
    reason, page = PAGES[name]
    if name == "refresh" and not url:
        page = page.replace("/novo", "https://serra.example/novo")
    found = read(page, url=url)
    assert (found.is_article, found.reason) == (False, reason)


@pytest.mark.parametrize(
    "headline",
    [
        "Pescador desaparecido não foi encontrado",
        "Acidente no km 404 deixa dois feridos",
        "Política de privacidade de aplicativo é alvo de ação",
        "Expediente da prefeitura muda no fim do ano",
        "Arquivos da polícia somem de delegacia",
        "Acesso bloqueado na ponte após temporal",
    ],
)
def test_news_that_sounds_like_another_kind_of_page_is_an_article(headline):
    assert read(titled(headline, P)).is_article


def test_article_among_many_headlines_is_an_article():
    links = "".join(f'<li><a href="/n/{n}">{OTHERS[n % 4]} {n}</a></li>' for n in range(120))
    found = read(story(after=f"<ul>{links}</ul>{EXCERPTS}", above=f"<ul>{links}</ul>"))
    assert (found.reason, found.title) == (None, TITLE)


@pytest.mark.parametrize(
    "path", ["/?p=12", "/index.php?m=noticia&id=4", "/categoria/geral/caminhao-tomba", "/2025/4812", "/"]
)
def test_a_plain_article_is_one_at_any_address(path):
    assert read(story("05/12/2025 14:30"), url=f"https://serra.example{path}").is_article


@pytest.mark.parametrize(
    "headline", ["Homem é preso", "HOMEM É PRESO", "Boletim policial", "PM Prende Dupla Por Tráfico"]
)
def test_undated_police_note_with_a_short_headline_is_an_article(headline):
    note = "<p>A PM prendeu um homem por furto na noite de ontem. Ele foi levado à delegacia.</p>"
    assert read(titled(headline, note)).is_article


def test_cards_without_links_are_no_article():
    unlinked = cards('<div onclick="go()"><h3>{title}</h3><small>19/12/2025</small><p>{text}</p></div>')
    assert not read(titled("Segurança pública na região", unlinked)).is_article


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (
            "Aplicativo muda a política de privacidade",
            "A empresa passará a guardar dados pessoais por um ano. “Coletamos só o necessário, e esta "
            "política é clara”, respondeu ao nosso portal.",
        ),
        ("Perfil falso vendia carros", "A conta enganou dez compradores em um mês. A página foi removida."),
        (
            "Coleta de lixo muda",
            "A prefeitura avisa que o caminhão passará mais cedo durante o mês de janeiro.",
        ),
    ],
)
def test_note_that_resembles_a_notice_or_a_section_is_an_article(title, text):
    others = cards('<div><a href="{href}">{title}</a></div>')
    page = document(f"<div><h1>{title}</h1><p>05/12/2025</p><p>{text}</p></div>{others}", title=title)
    assert read(page, url="https://serra.example/nota").maintext == text
    assert read(page, url="https://serra.example/nota").is_article
