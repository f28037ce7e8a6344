import pytest

from ir.indices import ensure_indices
from tests.support.articles import make_article
from tests.support.installation import installation
from tests.support.searching import store

SITE = "https://gazeta.example/"


@pytest.fixture(scope="module")
def atalaia(engine_url, tmp_path_factory):
    texts = {
        "pix": "Golpe do Pix lesa aposentados com ligações.",
        "fone": "Golpe novo usa ligações para tirar Pix de aposentados, segundo a delegacia da cidade.",
        "judo": "Golpe decide torneio.\x1b[2J [bold]",
    }
    with installation(engine_url, tmp_path_factory.mktemp("search")) as atalaia:
        ensure_indices(atalaia.engine)
        towns = {"fone": ("Maringá",)}
        articles = [
            make_article(url=SITE + k, maintext=t, municipalities=towns.get(k, ())) for k, t in texts.items()
        ]
        store(atalaia.engine, articles)
        yield atalaia


def names(atalaia, *arguments):
    return [line["url"].removeprefix(SITE) for line in atalaia.json_lines("search", "--json", *arguments)]


def test_json_lines_come_best_first_and_obey_the_flags(atalaia):
    assert names(atalaia, "golpes zebra", "--any", "--limit", "2") == ["judo", "pix"]
    assert names(atalaia, "golpe", "--municipality", "maringa", "--since", "1d", "--collapse") == ["fone"]


def test_people_get_marked_matches_and_no_terminal_codes(atalaia):
    done = atalaia.run("search", "torneios")
    assert "decide «torneio». [2J [bold]" in done.stdout
    assert SITE + "judo" in done.stdout
    assert "1 article." in done.stderr


def test_a_filter_that_names_nothing_is_told_on_standard_error(atalaia):
    done = atalaia.run("search", "--json", "golpe", "--municipality", "Marimgá")
    assert (done.returncode, done.stdout) == (0, "")
    assert "no municipality 'Marimgá'" in done.stderr and "Did you mean: Maringá" in done.stderr


def test_feedback_takes_addresses_and_shows_the_added_terms(atalaia):
    done = atalaia.run(
        "search", "golpe", "--relevant", SITE + "pix/?utm_source=x", "--irrelevant", SITE + "judo"
    )
    assert "ligações" in done.stderr
    assert SITE + "fone" in done.stdout and SITE + "judo" not in done.stdout


def test_mistakes_exit_2_and_are_pointed_at(atalaia):
    slip = atalaia.run("search", "roubo (carro")
    assert (slip.returncode, slip.stderr.splitlines()[-2:]) == (2, ["  roubo (carro", "        ^"])
    unknown = atalaia.run("search", "golpe", "--relevant", SITE + "nada")
    assert unknown.returncode == 2 and SITE + "nada" in unknown.stderr


def test_a_region_is_read_from_the_config(atalaia):
    assert names(atalaia, "regiao:norte central golpe") == ["fone"]
    assert [line["url"] for line in atalaia.json_lines("export", "regiao:norte central")] == [SITE + "fone"]
    assert "Did you mean: Litoral" in atalaia.run("search", "regiao:litorla").stderr
