import json
import subprocess

from tests.support.installation import COMMAND, clean_environment


def run(folder, *arguments):
    environment = clean_environment() | {"ATALAIA_CONFIG": str(folder)}
    return subprocess.run(
        [*COMMAND, *arguments], env=environment, capture_output=True, text=True, check=False
    )


def test_areas_are_added_beside_the_shipped_regions_and_replaced_only_when_asked(tmp_path):
    sheet = tmp_path / "áreas.csv"
    sheet.write_bytes("Batalhão;Município\r\n5º BPM;Londrina\r\n".encode("cp1252"))
    assert run(tmp_path, "regions", "add", sheet, "--dry-run").stdout == "Batalhão\t5º BPM\t1\n"
    assert not (tmp_path / "regions.yaml").exists()
    assert "Added 1" in run(tmp_path, "regions", "add", sheet).stderr
    assert "Added 0" in run(tmp_path, "regions", "add", sheet).stderr

    sheet.write_text("Batalhão;Município\n5º BPM;Tamarana\n", encoding="utf-8")
    refused = run(tmp_path, "regions", "add", sheet)
    assert (refused.returncode, "--replace" in refused.stderr) == (2, True)
    run(tmp_path, "regions", "add", sheet, "--replace")
    listed = [json.loads(line) for line in run(tmp_path, "regions", "list", "--json").stdout.splitlines()]
    assert (len(listed), listed[-1]["towns"]) == (14, ["Tamarana"])


def test_check_names_the_line_of_an_unknown_town_in_either_file(tmp_path):
    (tmp_path / "portals.yaml").write_text("portals:\n  - a.example\n", encoding="utf-8")
    (tmp_path / "localities.csv").write_text("bairro;cidade\nCampinhos;Ibaitti\n", encoding="utf-8")
    assert "localities.csv:2: 'Ibaitti'" in run(tmp_path, "check").stderr
    (tmp_path / "regions.yaml").write_text("regions:\n  - name: A\n    towns: Iratti\n", encoding="utf-8")
    checked = run(tmp_path, "check")
    assert (checked.returncode, "regions.yaml:3: 'Iratti'" in checked.stderr) == (2, True)
