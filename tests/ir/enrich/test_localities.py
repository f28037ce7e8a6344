import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ir.enrich.localities import Localities, Locality, locality_key, spelled
from ir.enrich.municipalities import load_municipalities, read_rows
from tests.support.enrichment import ROOT


@pytest.mark.parametrize(
    "names",
    [
        ("Jd. São Jorge", "Jardim São Jorge", "bairro São Jorge", "JD SAO JORGE", "S. Jorge"),
        ("Zona 7", "Zona 07", "zona sete"),
        ("CIC", "Cidade Industrial"),
        ("Conj. Hab. Requião II", "Conjunto Requião 2"),
        ("Vila Izabel", "Vila Isabel"),
    ],
)
def test_spellings_of_one_locality_share_a_key(names):
    assert len({locality_key(name) for name in names}) == 1


def test_different_localities_keep_different_keys():
    names = (
        "Jardim São Jorge",
        "Jardim São José",
        "São Jorge II",
        "Zona 7",
        "Zona 2",
        "Vila 7",
        "Vila A",
        "Vila C",
    )
    assert len({locality_key(name) for name in names}) == len(names)


def test_a_name_is_spelled_out():
    assert spelled("JD. STA RITA DE CASSIA II") == "Jardim Santa Rita de Cassia II"


@pytest.mark.parametrize("table", ["localities-PR.csv", "known-localities-PR.csv", "nicknames-PR.csv"])
def test_the_tables_use_official_names(table):
    assert {town for _, town, _ in read_rows(table)} <= {town.name for town in load_municipalities()}


def test_an_admins_row_outranks_the_packaged_ones():
    known = Localities("PR", [Locality("Uvaranas", "Castro")]).named("bairro uvaranas")
    assert {(row.town, row.is_telling) for row in known} == {("Castro", True), ("Ponta Grossa", False)}


def test_the_script_marks_only_the_names_that_no_other_town_has(tmp_path):
    with closing(sqlite3.connect(tmp_path / "ceps.sqlite")) as database:
        database.executescript("""
            CREATE TABLE states(id, sigla); INSERT INTO states VALUES (1, 'PR'), (2, 'SP');
            CREATE TABLE cities(id, nome); INSERT INTO cities VALUES (1, 'Irati'), (2, 'Bauru');
            CREATE TABLE neighborhoods(id, nome);
            INSERT INTO neighborhoods VALUES (1, 'Guamirim'), (2, 'Jardim Ipê Roxo'), (3, 'Centro');
            CREATE TABLE ceps(uf_id, city_id, neigh_id);
            INSERT INTO ceps VALUES (1, 1, 1), (1, 1, 2), (1, 1, 3), (2, 2, 2);
        """)
    options = ["--postcodes", tmp_path / "ceps.sqlite", "--out", tmp_path]
    subprocess.run([sys.executable, ROOT / "scripts" / "build-localities", *options], check=True)
    rows = (tmp_path / "localities-PR.csv").read_text(encoding="utf-8").splitlines()
    assert rows == ["name,town,telling", "Guamirim,Irati,1", "Jardim Ipê Roxo,Irati,"]
