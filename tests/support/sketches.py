"""Invented pages in many layouts, kept as short sketches that share one story and its surroundings.

A sketch file alternates `=== name | field=value | ...` with a line of markup, in which `$T` is the
headline, `$1` to `$4` the story's paragraphs, and the other names are `PARTS`. A field that is left out
has its `USUAL` value.
"""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from crawler.extract.page import extract
from crawler.extract.records import PageContext

ZONE = ZoneInfo("America/Sao_Paulo")
FETCHED_AT = datetime(2026, 12, 28, 15, 0, tzinfo=ZONE)
HEADLINE = "Polícia apreende carga de cigarros escondida em caminhão de milho"
STORY = {
    "1": "Uma carga de cigarros contrabandeados foi apreendida na manhã de sexta-feira em uma estrada rural "
    "de Toledo, no oeste do Paraná.",
    "2": "O motorista, de 41 anos, foi preso em flagrante e levado à delegacia.",
    "3": "Segundo a polícia, as caixas estavam sob sacos de milho. O mesmo caminhão já havia sido parado em "
    "3 de março de 2025, quando levava pneus sem nota fiscal.",
    "4": "O veículo e a mercadoria foram encaminhados à Receita Federal, que fará a contagem dos maços.",
}
OTHER_STORIES = {
    "Câmara aprova orçamento do próximo ano em sessão extraordinária": "Os vereadores aprovaram por "
    "unanimidade o orçamento do município, que prevê mais recursos para a saúde e para a pavimentação de "
    "bairros afastados, além da construção de duas creches.",
    "Chuva forte derruba árvores e deixa bairros sem energia": "O temporal do fim da tarde derrubou dezenas "
    "de árvores e deixou cinco mil imóveis sem luz, segundo a companhia de energia, que chamou equipes de "
    "cidades vizinhas para os reparos.",
    "Feira do produtor terá horário especial na virada do ano": "Os feirantes atendem até as dez da noite "
    "na praça central, com frutas, verduras, queijos e embutidos produzidos por famílias do interior do "
    "município e dos distritos.",
}
USUAL = {
    "url": "/policial/policia-apreende-carga-de-cigarros",
    "encoding": "utf-8",
    "title": HEADLINE,
    "date": "2026-12-25T14:30",
    "authors": "",
    "body": "1234",
}


def _others(markup):
    items = (
        markup.format(n=n, title=title, text=text) for n, (title, text) in enumerate(OTHER_STORIES.items(), 1)
    )
    return f"<div><h4>Destaques</h4>{''.join(items)}</div>"


PARTS = {
    **STORY,
    **{f"O{n}": title for n, title in enumerate(OTHER_STORIES, 1)},
    **{f"X{n}": text for n, text in enumerate(OTHER_STORIES.values(), 1)},
    "T": HEADLINE,
    "SUB": "Motorista tentou fugir a pé, mas foi alcançado pelos policiais",
    "P": "".join(f"<p>{text}</p>" for text in STORY.values()),
    "BR": "<br><br>".join(STORY.values()),
    "CLOCK": "<div>Segunda-feira, 28 de dezembro de 2026</div>",
    "NAV": '<div><a href="/">Início</a> <a href="/policial">Policial</a> <a href="/esporte">Esporte</a> '
    '<a href="/contato">Contato</a></div>',
    "SIDE": _others('<div><a href="/n/{n}">{title}</a><div>2{n}/12/2026 08:00</div></div>'),
    "LONGSIDE": _others(
        '<div><h3><a href="/n/{n}">{title}</a></h3><div>2{n}/12/2026 08:00</div><p>{text}</p></div>'
    ),
    "FOOT": "<div><p>© 2009-2026. Todos os direitos reservados. Rua das Flores, 100, Centro.</p></div>",
}
_PART = re.compile(rf"\$({'|'.join(sorted(PARTS, key=len, reverse=True))})")


def read_sketches(path):
    """Maps each sketch's name to its fields, the markup among them."""
    sketches = {}
    for entry in path.read_text(encoding="utf-8").split("=== ")[1:]:
        heading, markup = entry.split("\n", 1)
        name, *fields = heading.split(" | ")
        sketches[name] = {**USUAL, **dict(field.split("=", 1) for field in fields), "markup": markup}
    return sketches


def read_pairs(path):
    """The `markup => expected` lines of a file."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [tuple(side.strip() for side in line.split(" =>")) for line in lines]


def with_details(line):
    """A plain page that has `line` between its headline and its text."""
    story = f"<div><h1>$T</h1><div>{line}</div><div>$P</div></div>"
    markup = f"<title>$T - Gazeta do Oeste</title>$NAV{story}$SIDE$FOOT"
    return {**USUAL, "markup": markup}


def extract_sketch(sketch):
    page = _PART.sub(lambda match: PARTS[match[1]], sketch["markup"]).encode(sketch["encoding"])
    return extract(page, PageContext(url=f"https://gazeta.example{sketch['url']}", fetched_at=FETCHED_AT))


def local_date(extraction):
    if extraction.date_publish is None:
        return ""
    shape = "%Y-%m-%d" if extraction.date_precision == "day" else "%Y-%m-%dT%H:%M"
    return extraction.date_publish.astimezone(ZONE).strftime(shape)


def found_and_expected(sketch):
    result = extract_sketch(sketch)
    found = {
        "reason": result.reason,
        "title": result.title,
        "date": local_date(result),
        "authors": ";".join(result.authors).lower(),
        "body": (result.maintext or "").splitlines(),
    }
    expected = {
        "reason": None,
        "title": sketch["title"],
        "date": sketch["date"],
        "authors": sketch["authors"].lower(),
        "body": [STORY[number] for number in sketch["body"]],
    }
    return found, expected
