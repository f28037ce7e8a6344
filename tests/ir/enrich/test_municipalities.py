import subprocess
import sys

from ir.enrich.municipalities import DATA, load_municipalities, read_rows
from tests.support.enrichment import ROOT


def test_every_municipality_is_in_parana():
    table = load_municipalities()
    assert len({municipality.code for municipality in table}) == 399
    assert all(m.code.startswith("41") and -26.8 < m.lat < -22.5 and -54.7 < m.lon < -48 for m in table)


def test_the_notes_on_names_are_about_real_municipalities():
    noted = {row[0] for row in read_rows("ambiguous-PR.csv")} | {
        row[1] for row in read_rows("aliases-PR.csv")
    }
    assert noted <= {municipality.name for municipality in load_municipalities()}


def test_the_script_rebuilds_the_shipped_tables(tmp_path):
    script = ROOT / "scripts" / "build-municipalities"
    subprocess.run([sys.executable, script, "--out", tmp_path], check=True, capture_output=True)
    for table in ("municipalities-PR.csv", "brazil.csv"):
        assert (tmp_path / table).read_text(encoding="utf-8") == (DATA / table).read_text(encoding="utf-8")
