# ruff: noqa: E501  (markup reads better unbroken)
import pytest

from crawler.extract.template import learn_template
from tests.support.pages import FILLER, STORY, TITLE, P, cards, document, read, story

NOTE = "A PM prendeu um homem por furto na noite de ontem. Ele foi levado à delegacia."


@pytest.mark.parametrize(
    "inset",
    [
        '<p><b>LEIA TAMBÉM:</b> <a href="/x">Homem é preso com arma no centro</a></p>',
        "<p>Leia mais: Homem é preso com arma no centro</p>",
        '<h3>Veja também</h3><ul><li><a href="/x">Homem é preso com arma no centro</a></li></ul>',
        '<p>+ <a href="/x">Homem é preso</a> com arma no centro da cidade e liberado</p>',
        '<p>➡️ <a href="/x">Homem é preso com arma no centro da cidade.</a></p>',
        "<p>✅ Siga o nosso canal no WhatsApp e saiba de tudo primeiro.</p>",
        "<p>Quer ficar por dentro de tudo? Participe do nosso grupo de notícias no Telegram!</p>",
        "<p>As principais notícias da região também estão no nosso Instagram, siga-nos.</p>",
        "<p>Para mais notícias da região, acesse o nosso canal no YouTube.</p>",
        "<p>CONTINUA APÓS A PUBLICIDADE</p>",
        "<p>Carga ficou espalhada pela pista. (Foto: Defesa Civil)</p>",
        '<div><img src="a.jpg"><span>Carga ficou espalhada pela pista</span></div>',
        '<p><img src="a.jpg"><span class="legenda">Carga ficou espalhada pela pista.</span></p>',
        f'<div style="display:none">{FILLER}</div>',
        f"<aside><p>{FILLER}</p></aside>",
    ],
)
@pytest.mark.parametrize("position", [1, 3])
def test_what_interrupts_the_story_is_dropped(inset, position):
    paragraphs = [f"<p>{text}</p>" for text in STORY]
    paragraphs.insert(position, inset)
    assert read(story(text="".join(paragraphs))).maintext.split("\n") == STORY


@pytest.mark.parametrize(
    "text",
    [
        "Por volta das 22h, a pista foi liberada.",
        "Ninguém foi preso.",
        "O golpe começava com uma mensagem no WhatsApp, que pedia para a vítima entrar em um grupo.",
        "“Entre no grupo e receba o prêmio pelo WhatsApp”, dizia a mensagem.",
        "Comentários nas redes sociais ajudaram a identificar o dono da carga.",
        "Imagens de câmeras de segurança mostram o momento do acidente.",
        "Denúncias podem ser feitas pelo telefone 181 ou pelo WhatsApp da delegacia.",
        "No dia 3 de dezembro de 2025, outro caminhão tombou ali.",
    ],
)
@pytest.mark.parametrize("position", [0, 1, 3])
def test_sentences_that_resemble_boilerplate_are_kept(text, position):
    lines = [*STORY[:position], text, *STORY[position:]]
    found = read(story(text="".join(f"<p>{line}</p>" for line in lines)))
    assert found.maintext.split("\n") == lines
    assert (found.date_publish, found.authors) == (None, ())


def test_subheadings_lists_quotes_and_inline_links_are_kept():
    extra = '<h2>Desvios</h2><blockquote>Foi um susto, disse ele.</blockquote><p>Há <a href="/r">duas rotas</a>:</p>'
    found = read(story(text=f"{P}{extra}<ul><li>Estrada velha</li><li>Contorno sul</li></ul>"))
    assert found.maintext.split("\n")[3:] == [
        "Desvios", "Foi um susto, disse ele.", "Há duas rotas:", "Estrada velha", "Contorno sul",
    ]  # fmt: skip


def test_police_bulletin_keeps_its_fields():
    lines = ["Natureza: Furto", "Data: 03/12/2025 22h10", "Local: Rua das Flores", *STORY]
    found = read(story("05/12/2025", text="<br>".join(lines)))
    assert found.maintext.split("\n") == lines
    assert found.date_publish.day == 5


@pytest.mark.parametrize(
    "after",
    [
        f"<div><h3>Comentários</h3>{f'<div><b>Leitor</b><p>{FILLER * 3}</p></div>' * 5}</div>",
        cards('<div><h3><a href="{href}">{title}</a></h3><p>{text}</p></div>'),
        f'<div class="cookie-notice"><p>{FILLER * 6}</p></div>',
        f"<footer><p>{FILLER * 6}</p></footer>",
    ],
    ids=["comments", "cards", "cookies", "footer"],
)
def test_short_note_without_metadata_wins_over_longer_text(after):
    found = read(story(text=f"<p>{NOTE}</p>", after=after, title="Portal"))
    assert (found.reason, found.title, found.maintext) == (None, TITLE, NOTE)


def test_blocks_that_recur_across_a_portal_are_not_news():
    slogan = "Há trinta anos a padaria da esquina oferece o melhor pão de toda a região serrana."
    pages = [story(text=f"<p>{n}: {STORY[0]}</p><p>{n}: {STORY[1]}</p><p>{slogan}</p>") for n in range(6)]
    assert slogan in read(pages[0]).maintext
    template = learn_template(read(page).block_hashes for page in pages)
    found = read(story(text=f"{P}<p>{slogan}</p>"), template=template)
    assert found.maintext.split("\n") == STORY
    assert found.body_hashes < found.block_hashes


def test_one_page_seen_many_times_teaches_nothing():
    assert learn_template([read(story()).block_hashes] * 10) == frozenset()


def test_selectors_override_every_field():
    page = document(
        f"""<h1>{TITLE}</h1><p>Por Caio Nunes, 01/12/2025</p>{P}<div id="t">Outro título</div><div id="d">2 dez 2025 9h05</div>
        <i class="a">Uiara Sá</i><i class="a">Ana Reis</i><div id="m"><p>Um.</p><p>Dois.</p></div><q>Resumo</q><img src="/f.jpg">"""
    )
    selectors = {
        "title": "#t", "date_publish": "#d", "authors": ".a", "maintext": "#m", "description": "q", "image_url": "img",
    }  # fmt: skip
    found = read(page, selectors=selectors)
    assert (found.is_article, found.title, found.maintext) == (True, "Outro título", "Um.\nDois.")
    assert (found.date_publish.isoformat(), found.date_source) == ("2025-12-02T09:05:00-03:00", "selector")
    assert (found.authors, found.description) == (("Uiara Sá", "Ana Reis"), "Resumo")
    assert found.image_url == "https://serra.example/f.jpg"


def test_selector_that_no_longer_matches_leaves_the_field_to_the_extractor():
    assert read(story(), selectors={"title": "#gone", "maintext": ".gone"}) == read(story())


def test_story_featured_on_every_page_keeps_its_headline_and_first_paragraph():
    featured = f'<div><div><div><h3><a href="/481">{TITLE}</a></h3><p>{STORY[0]}</p></div></div></div>'
    others = [
        story(text=f"<p>{n} {FILLER}</p>", after=featured).replace("<h1>", f"<h1>{n} ") for n in range(6)
    ]
    found = read(story(after=featured), template=learn_template(read(page).block_hashes for page in others))
    assert (found.title, found.maintext.split("\n")) == (TITLE, STORY)


def test_note_that_ends_in_a_photo_credit_is_kept():
    assert NOTE in read(story(text=f"<p>{NOTE} Foto: PM</p>")).maintext


def test_selector_leaves_the_pages_hashes_as_they_were():
    assert read(story(), selectors={"maintext": "p"}).block_hashes == read(story()).block_hashes


@pytest.mark.parametrize("classes", [("", ""), ("txt", "txt"), ("entry-content", ""), ("a", "b")])
@pytest.mark.parametrize(
    "aside", ["", '<h3>Leia também</h3><a href="/x">Homem é preso com arma no centro</a>']
)
@pytest.mark.parametrize("cuts", [(3, 5), (1, 7)])
def test_story_goes_on_in_deeper_boxes_after_an_aside(classes, aside, cuts):
    lines = [f"{STORY[n % 3][:-1]}, diz o boletim {n}." for n in range(10)]
    first, second, third = (
        "".join(f"<p>{line}</p>" for line in part)
        for part in (lines[: cuts[0]], lines[slice(*cuts)], lines[cuts[1] :])
    )
    rest = f'<div><div class="{classes[1]}">{second}</div><div class="{classes[1]}">{third}</div></div>'
    found = read(story("05/12/2025", f'<div class="{classes[0]}">{first}</div><aside>{aside}</aside>{rest}'))
    assert found.maintext.split("\n") == lines


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="display:none">{rest}</div><button>Continuar lendo</button>',
        '<p><a href="#mais">Ler a matéria completa »</a></p><div hidden>{rest}</div>',
        "<button>Mostrar mais</button><div hidden>{whole}</div>",
    ],
)
def test_the_rest_of_a_story_that_a_button_unfolds_is_kept(markup):
    rest = "".join(f"<p>{text}</p>" for text in STORY[1:])
    found = read(story(text=f"<p>{STORY[0]}</p>{markup.format(rest=rest, whole=P)}"))
    assert found.maintext.split("\n") == STORY


@pytest.mark.parametrize(
    "button", ["<button>Assine para continuar lendo</button>", '<a href="/assine">Continuar lendo</a>']
)
def test_what_is_hidden_from_those_who_do_not_subscribe_stays_out(button):
    assert read(story(text=f"{P}<div hidden><p>{FILLER}</p></div>{button}")).maintext.split("\n") == STORY


@pytest.mark.parametrize(
    "advert", ['<div class="publicidade">', '<ins class="adsbygoogle">', '<div id="ad_2">']
)
def test_an_advert_left_open_takes_no_paragraph(advert):
    found = read(story(text=f"<p>{STORY[0]}</p>{advert}" + "".join(f"<p>{text}</p>" for text in STORY[1:])))
    assert found.maintext.split("\n") == STORY


@pytest.mark.parametrize(("name", "count"), [("publicidade", 1), ("relacionadas", 2)])
def test_a_closing_box_of_other_text_stays_out(name, count):
    box = f'<div class="{name}">{f"<p>{FILLER}</p>" * count}</div>'
    assert read(story(text=P + box)).maintext.split("\n") == STORY
