import codecs
import subprocess

from tests.support.installation import COMMAND, clean_environment


def test_adding_keeps_the_file_as_it_was_and_can_be_repeated(tmp_path):
    listing = tmp_path / "portals.yaml"
    before = codecs.BOM_UTF8 + "# Região norte\r\nportals:\r\n  - a.example  # o primeiro\r\n".encode()
    listing.write_bytes(before)
    listing.chmod(0o640)
    (tmp_path / "lista.csv").write_bytes("Nome;Site\nA;a.example\nDiário;b.example\n".encode("cp1252"))

    def add(*options):
        command = [*COMMAND, "portals", "add", tmp_path / "lista.csv", *options]
        environment = clean_environment() | {"ATALAIA_CONFIG": str(tmp_path)}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)

    assert "Diário\thttps://b.example/" in add("--dry-run").stdout
    assert listing.read_bytes() == before
    assert "Added 1" in add().stderr
    assert "Added 0" in add().stderr
    assert listing.read_bytes() == before + "  - name: Diário\r\n    url: https://b.example/\r\n".encode()
    assert listing.stat().st_mode & 0o777 == 0o640
