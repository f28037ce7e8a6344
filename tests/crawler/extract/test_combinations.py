"""Pages with no class names or metadata, put together from independent choices of layout."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sketches import USUAL, found_and_expected

CHOICES = {
    "title": ["$T", "$T - Gazeta do Oeste", "Gazeta do Oeste | $T", "Gazeta do Oeste"],
    "top": ["$NAV", "$CLOCK$NAV", "$NAV$CLOCK", "<h1>Gazeta do Oeste</h1>$NAV"],
    "heading": [
        "<h1>$T</h1>",
        "<h2>$T</h2>",
        "<div><b>$T</b></div>",
        "<p>POLICIAL</p><h1>$T</h1><p>$SUB</p>",
    ],
    "date": [
        "<p>25/12/2026 14h30</p>",
        "<div>Publicado em 25 de dezembro de 2026, às 14:30</div>",
        "<span>sexta-feira, 25 de dezembro de 2026 - 14h30</span><br>",
        "<p><small>25.dez.2026 às 14h30 | <a href=/cidade>Cidade</a></small></p>",
        "<time datetime=2026-12-25T14:30:00-03:00>há 3 dias</time>",
    ],
    "date_place": ["above", "below", "foot"],
    "byline": ["", "<p>Por Ana Lima</p>", "<span>Ana Lima</span><br>"],
    "picture": ["", "<div><img src=a.jpg><br><small>Foto: Divulgação</small></div>"],
    "body": ["1", "12", "1234"],
    "paragraph": ["<p>${}</p>", "<div>${}</div>"],
    "after": [
        "",
        "$SIDE",
        "$LONGSIDE",
        "<p>Leia também: <a href=/n/1>$O1</a></p>",
        "<div><h3>Comentários</h3><div><b>José</b> 26/12/2026 08:00<p>$X1</p></div></div>",
        "<div><b>2 comentários</b><p>Maria, 26/12/2026: $X2</p></div>",
    ],
    "side": ["", "$SIDE", "$LONGSIDE"],
    "frame": [
        "<div><div>{story}</div><div>{side}</div></div>",
        "<table><tr><td>{side}</td><td>{story}</td></tr></table>",
        "{story}{side}",
    ],
}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.fixed_dictionaries({name: st.sampled_from(values) for name, values in CHOICES.items()}))
def test_every_combination_gives_the_same_story(choice):
    dates = {"above": "", "below": "", "foot": "", choice["date_place"]: choice["date"]}
    text = "".join(map(choice["paragraph"].format, choice["body"]))
    header = dates["above"] + choice["heading"] + dates["below"] + choice["byline"] + choice["picture"]
    columns = choice["frame"].format(
        story=header + text + dates["foot"] + choice["after"], side=choice["side"]
    )
    markup = f"<title>{choice['title']}</title>{choice['top']}{columns}$FOOT"
    authors = "Ana Lima" if choice["byline"] else ""
    found, expected = found_and_expected(
        {**USUAL, "markup": markup, "body": choice["body"], "authors": authors}
    )
    assert found == expected
