# ruff: noqa: E501  (markup reads better unbroken)
"""One story in the markup of each kind of publishing system."""

import pytest

from tests.support.pages import FILLER, MENU, PUBLISHED, SITE, STORY, TITLE, URL, P, cards, document, read

ISO = PUBLISHED.isoformat()
BROKEN = "<br><br>".join(STORY)
LINKS = cards('<li><a href="{href}">{title}</a> <span>19/12/2025 08:00</span></li>')
CARDS = cards('<div><span>18/12/2025 09:15</span><h3><a href="{href}">{title}</a></h3><p>{text}</p></div>')
COMMENT = f"<div><b>Pedro Leitor</b> <span>06/12/2025 07:00</span><p>{FILLER * 4}</p></div>"

LAYOUTS = {
    "wordpress classic": document(
        f"""<main><article class="post category-social tag-menu author-rita"><header class="entry-header">
        <span class="cat-links"><a href="/c/">Trânsito</a></span><h1 class="entry-title">{TITLE}</h1></header>
        <div class="entry-content">{P}<div class="sharedaddy"><h3>Compartilhe isso:</h3></div></div>
        <footer class="entry-footer"><span class="posted-on">Publicado em <time class="entry-date published"
        datetime="{ISO}">dezembro 5, 2025</time><time class="updated" datetime="2025-12-07T09:00:00-03:00">dezembro
        7, 2025</time></span><span class="byline">Por <a rel="author" href="/author/rita/">Rita Almeida</a></span>
        </footer></article><div id="comments">{COMMENT * 3}</div></main><aside><ul>{LINKS}</ul></aside>""",
        body_class="single single-post has-sidebar",
    ),
    "wordpress blocks": document(
        f"""<main><div class="wp-block-group"><h1 class="wp-block-post-title">{TITLE}</h1></div>
        <div class="entry-content wp-block-post-content">{P}</div><div class="wp-block-template-part"><div><p>Publicado</p>
        <div class="wp-block-post-date"><time datetime="{ISO}">5 de dezembro de 2025</time></div><p>em</p>
        <div><a href="/c/">Geral</a></div></div><div><p>por</p><div class="wp-block-post-author"><p>Rita Almeida</p>
        </div></div></div><section class="wp-block-comments">{COMMENT}</section></main>"""
    ),
    "page builder": document(
        f"""<div class="elementor"><section><div class="elementor-widget"><h2 class="elementor-heading-title">{TITLE}</h2>
        </div><ul class="elementor-post-info"><li itemprop="author"><span>Rita Almeida</span></li>
        <li itemprop="datePublished"><span>dezembro 5, 2025</span></li><li><span>2:30 pm</span></li></ul></section>
        <section><div class="elementor-widget elementor-widget-theme-post-content"><div>{P}</div></div>
        <div class="elementor-widget"><h2 class="elementor-heading-title">Veja também</h2></div>{CARDS}</section></div>"""
    ),
    "magazine theme": document(
        f"""<article><header><h1 class="entry-title">{TITLE}</h1><p class="td-post-sub-title">{FILLER}</p>
        <div class="td-post-author-name"><div>Por</div><a href="/a/">Rita Almeida</a><div>-</div></div>
        <time class="entry-date updated" datetime="{ISO}">5 de dezembro de 2025</time><div>1234</div></header>
        <div class="td-post-content"><figure><img src="a.jpg"><figcaption>{FILLER}</figcaption></figure>{P}</div>
        <footer><div class="author-box-wrap"><p>{FILLER * 2}</p></div></footer></article>{CARDS}"""
    ),
    "blogger": document(
        f"""<div class="widget Blog"><div class="date-outer"><h2 class="date-header">sexta-feira, 5 de dezembro de 2025</h2>
        <div class="post hentry"><h3 class="post-title entry-title"><a href="{URL}">{TITLE}</a></h3>
        <div class="post-body entry-content"><div><span>{STORY[0]}</span></div><div><br></div>{STORY[1]}<br>
        <div><div><span style="font-size: large">{STORY[2]}</span></div></div></div><div class="post-footer">
        <span class="post-author">Postado por <span class="fn">Rita Almeida</span></span>
        <span class="post-timestamp">às <a href="{URL}">14:30</a></span></div></div>
        <div class="comments"><h4>2 comentários:</h4>{COMMENT * 2}</div></div></div>""",
        title=f"{SITE}: {TITLE}",
    ),
    "joomla": document(
        f"""<div class="item-page"><div class="page-header"><h2 itemprop="headline">{TITLE}</h2></div>
        <dl class="article-info"><dt>Detalhes</dt><dd class="createdby">Escrito por <span>Rita Almeida</span></dd>
        <dd>Categoria: <a href="/c">Geral</a></dd><dd class="published"><time datetime="2025-12-05T17:30:00+00:00">
        Publicado: 05 Dezembro 2025</time></dd><dd>Acessos: 310</dd></dl><div itemprop="articleBody">{P}</div>
        <ul class="pager"><li><a href="/1">Anterior</a></li></ul></div>""",
        head='<meta name="author" content="Super User">',
        title=TITLE,
    ),
    "plone": document(
        f"""<div id="content"><p class="nitfSubtitle">Trânsito</p><h1 class="documentFirstHeading">{TITLE}</h1>
        <div class="documentDescription">{FILLER}</div><div class="documentByLine"><span class="documentAuthor">por
        Rita Almeida</span> — <span class="documentPublished"><span>publicado</span> 05/12/2025 14h30,</span>
        <span class="documentModified"><span>última modificação</span> 08/12/2025 10h02</span></div>
        <div id="parent-fieldname-text">{P}</div><div id="category">registrado em: <a href="/t">Estradas</a></div></div>"""
    ),
    "drupal": document(
        f"""<div class="region"><div class="block"><h1 class="page-title"><span>{TITLE}</span></h1></div><article>
        <footer class="node__meta"><div class="node__submitted">Enviado por <span>Rita Almeida</span> em
        <span>sex, 05/12/2025 - 14:30</span></div></footer><div class="field field--name-body">{P}</div></article></div>"""
    ),
    "site builder": document(
        f"""<article><div class="x1"><ul><li><span class="user-name">Rita Almeida</span></li><li><span>5 de dez.</span></li>
        <li><span>1 min de leitura</span></li></ul></div><div class="x2"><h1><span><span>{TITLE}</span></span></h1></div>
        <div class="x3">{"".join(f"<div class=k><div><p><span><span>{p}</span></span></p></div></div><div></div>" for p in STORY)}
        </div></article><section><h2>Posts recentes</h2>{CARDS}</section>""",
        head='<meta property="article:published_time" content="2025-12-05T17:30:00.412Z">',
    ),
    "tables": f"""<html><head><title>:: {SITE} ::</title><body><table><tr><td colspan=3>{SITE} - 20/12/2025
        <tr><td><ul>{MENU}</ul><td><table><tr><td><font size=1>05/12/2025 - 14h30</font><tr><td><font size=4><b>{TITLE}</b></font>
        <tr><td><font size=2>{BROKEN}<br><br><i>Autor: Rita Almeida</i></font></table><td>{CARDS}</table></body></html>""",
    "tables with only bold": f"""<html><title>{SITE}</title><body><table><tr><td><ul>{MENU}</ul></td><td><b>{TITLE}</b><br>
        Sexta, 05 de Dezembro de 2025, 14:30 | Por Rita Almeida<br><br>{BROKEN}<br><br><a href="/">Voltar</a></td></tr></table></html>""",
    "one form around all": document(
        f"""<form id="aspnetForm"><div class="com-lateral sidebar-right"><span id="lblTitulo" class="titulo">{TITLE}</span><br>
        <span id="lblData">05.12.25 14:30</span><br><span id="lblAutor">Rita Almeida</span><br><span id="lblTexto">{BROKEN}</span>
        </div></form>""",
        title=SITE,
    ),
    "parts between adverts": document(
        f"""<div><h1>{TITLE}</h1><p>Rita Almeida</p><p>05/12/2025 14h30 Atualizado há 2 dias</p></div><div>
        <div class="row"><div class="chunk"><p>{STORY[0]}</p><p>{STORY[1]}</p></div></div><div>Continua depois da publicidade</div>
        <div><div><a href="/x"><img src="x.jpg"></a><h4><a href="/x">Outra notícia qualquer sobre outra coisa</a></h4><p>{FILLER}</p></div></div>
        <div class="row"><div class="chunk"><p>{STORY[2]}</p></div></div></div>"""
    ),
    "all in one box": document(
        f"""<div><h4>Polícia</h4><h2>{TITLE}</h2><h3>{FILLER}</h3><small>Por Rita Almeida, Ponta Grossa | 5 dez 2025, 14h30</small>
        <p><img src="a.jpg"><br><em>Foto: Defesa Civil</em></p>{P}<p>📲 Clique aqui e entre no nosso canal</p>
        <h3>Deixe seu comentário</h3>{COMMENT * 2}</div>"""
    ),
    "utility classes": document(
        f"""<div class="flex"><div class="w-2/3"><div class="text-sm">Geral • 05/12/2025 às 14:30</div>
        <h1 class="text-3xl"><span class="badge">Urgente</span> {TITLE}</h1><a href="/autor/rita">Rita Almeida</a>
        <div class="prose">{P}</div></div><div class="w-1/3"><p>{FILLER * 2}</p>{CARDS}</div></div>""",
        title=SITE,
    ),
    "next story loaded below": document(
        f"""<article><h1>{TITLE}</h1><div>Texto: Rita Almeida</div><div><b>05</b><br>DEZ<br>2025<br>14:30</div>{P}</article>
        <article><h1>Outra notícia que a página já traz logo abaixo</h1><div>04/12/2025 10:00</div>{f"<p>{FILLER * 2}</p>" * 4}</article>"""
    ),
    "stray closing tags": document(
        f"</body></html><div><h1>{TITLE}</h1><p>Por RITA ALMEIDA<p>14h30 - 05/12/2025<div>{P.replace('</p>', '')}</div></div>"
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_story_is_read_whole_and_clean(name):
    found = read(LAYOUTS[name])
    assert (found.reason, found.title) == (None, TITLE)
    assert found.maintext.split("\n") == STORY
    assert found.date_publish == PUBLISHED
    assert found.authors == ("Rita Almeida",)


HEADING = f"<h1>{TITLE}</h1>"
DATE = "<p>05/12/2025 14:30</p>"
TEASERS = cards(
    '<div><a href="{href}"><img src=x></a><a href="{href}">{title}</a><p>{text}</p><small>19/12/2025</small></div>'
)
QUIRKS = {
    "paragraphs inside a span": document(f"<div>{HEADING}{DATE}<span>{P}</span></div>"),
    "paragraphs as minor headings": document(
        f"<div>{HEADING}{DATE}" + "".join(f"<h4>{s}</h4>" for s in STORY) + "</div>"
    ),
    "preformatted text": document(f"<div>{HEADING}{DATE}<pre>" + "\n\n".join(STORY) + "</pre></div>"),
    "a box for each paragraph": document(
        f"<div>{HEADING}{DATE}<div>"
        + "".join(f"<div dir=auto><div>{s}</div></div>" for s in STORY)
        + "</div></div>"
    ),
    "text pasted from a social network": document(
        f"<div>{HEADING}{DATE}<div><div class='a b'><div>{STORY[0]}</div></div><div class='c d'><div>{STORY[1]}</div><div>{STORY[2]}</div></div></div></div>"
    ),
    "lead beside the rest": document(
        f"<div>{HEADING}{DATE}<div class=c><p><b>{STORY[0]}</b></p><div class=rest><p>{STORY[1]}</p><p>{STORY[2]}</p></div></div></div>"
    ),
    "lead outside the rest": document(
        f"<div>{HEADING}{DATE}<p>{STORY[0]}</p><div class=rest><p>{STORY[1]}</p><p>{STORY[2]}</p></div></div>"
    ),
    "headline in a banner": document(
        f"<section class='banner hero'>{HEADING}{DATE}</section><section><div><div>{P}</div><div>{TEASERS}</div></div></section>"
    ),
    "sidebar before the text": document(
        f"<div>{HEADING}{DATE}</div><div><div>{TEASERS}{TEASERS}</div><div>{P}</div></div>"
    ),
    "a row for each paragraph": document(
        f"<table><tr><td>{HEADING}<tr><td>{DATE}" + "".join(f"<tr><td>{s}" for s in STORY) + "</table>"
    ),
    "image inside a paragraph": document(
        f"<div>{HEADING}{DATE}<div><div><img src=a>{STORY[0]}</div><div>{STORY[1]}</div><div>{STORY[2]}</div></div></div>"
    ),
    "unmarked biography": document(
        f"<div>{HEADING}{DATE}<div>{P}</div><div><img src=a><h4>Ana Reis</h4><p>Jornalista formada há dez anos, cobre polícia e cidades na região, com passagens por rádios e jornais.</p></div></div>"
    ),
    "unmarked comments": document(
        f"<div>{HEADING}{DATE}<div>{P}</div><div>"
        + f"<div><b>Zé</b> <i>06/12/2025 10:00</i><p>{FILLER * 2}</p></div>" * 6
        + "</div></div>"
    ),
    "comments under an unusual label": document(
        f"<div>{HEADING}{DATE}<div>{P}</div><div><div>O que dizem os leitores</div>"
        + f"<p>{FILLER * 2}</p>" * 6
        + "</div></div>"
    ),
    "disclaimer": document(
        f"<div>{HEADING}{DATE}<div>{P}</div><div><p>Aviso: os comentários são de responsabilidade de seus autores e não representam a opinião deste site.</p></div></div>"
    ),
    "unmarked long footer": document(
        f"<div>{HEADING}{DATE}<div>{P}</div></div><div><div><h4>Sobre nós</h4><p>{FILLER * 4}</p><p>{FILLER * 3}</p></div></div>"
    ),
    "date above, in a header": document(
        f"<header><div>05/12/2025 14:30</div>{HEADING}</header><div>{P}</div>"
    ),
    "date inside the headline": document(f"<div><h2>05/12/2025 14:30 - {TITLE}</h2>{P}</div>", title=SITE),
    "date in a side column": document(
        f"<div>{HEADING}<aside><ul><li>05/12/2025</li><li>14:30</li></ul></aside><div>{P}</div></div>"
    ),
    "date after a plain subtitle": document(
        f"<div>{HEADING}<p>{FILLER}</p><p>Por Ana Reis - 05/12/2025 14:30</p>{P}</div>"
    ),
    "date after a plain caption": document(
        f"<div>{HEADING}<img src=a><p>Caminhão ficou atravessado na pista e bloqueou o trânsito nos dois sentidos.</p>{DATE}{P}</div>"
    ),
    "date among links": document(
        f"<div>{HEADING}<div><a href='/a'>Ana Reis</a> <a href='/d'>5 de dezembro de 2025 14:30</a> <a href='/c'>Polícia</a> <a href='#c'>Deixe um comentário</a></div>{P}</div>"
    ),
    "date beside the comment count": document(
        f"<div>{HEADING}<div class='date-comments'>05/12/2025 14:30 | 3 comentários</div>{P}</div>"
    ),
    "empty time element": document(
        f"<div>{HEADING}<time datetime='2025-12-05T14:30:00-03:00'></time>{P}</div>"
    ),
    "date as a tooltip": document(
        f"<div>{HEADING}<span title='05/12/2025 14:30'>há 2 semanas</span>{P}</div>"
    ),
    "date with spaces": document(f"<div>{HEADING}<p>05 12 2025 14:30</p>{P}</div>"),
    "date as the last line": document(f"<div>{HEADING}{P}<p>05/12/2025 14:30</p></div>"),
    "version for readers without scripts": document(
        f"<div id=app></div><noscript><article>{HEADING}{DATE}{P}</article></noscript>"
    ),
    "tags and a plea for corrections": document(
        f"<div>{HEADING}{DATE}{P}<p>Tags <a href=/t>milho</a>, <a href=/u>serra</a></p><p>Erro na matéria? Avise a redação pelo e-mail.</p></div>"
    ),
    "cards in the same box": document(f"<div>{HEADING}{DATE}{P}<h3>Mais de Polícia</h3>{TEASERS}</div>"),
    "excerpts in the same box": document(
        f"<div>{HEADING}{DATE}{P}<h3>Leia também</h3>"
        + cards('<h4><a href="{href}">{title}</a></h4><p>{text}</p>')
        + "</div>"
    ),
}


@pytest.mark.parametrize("name", QUIRKS)
def test_quirk_of_hand_made_markup_changes_nothing(name):
    found = read(QUIRKS[name])
    assert (found.reason, found.title, found.date_publish) == (None, TITLE, PUBLISHED)
    assert found.maintext.split("\n") == STORY
