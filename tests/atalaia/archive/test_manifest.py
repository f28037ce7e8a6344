from datetime import UTC, datetime

import pytest
from pydantic import ValidationError

from atalaia.archive.manifest import DamagedBackupError, Manifest, checksum, verified_manifest, write_manifest
from ir.errors import AtalaiaError, InputError

FIELDS = {"release": "1", "created": datetime(2026, 1, 1, tzinfo=UTC), "documents": {}, "desk_rows": 7}


def backup(folder, **fields):
    (folder / "desk.jsonl").write_text("rows\n")
    write_manifest(
        folder, Manifest(**FIELDS, **fields, sha256={"desk.jsonl": checksum(folder / "desk.jsonl")})
    )
    return folder


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("desk.jsonl", lambda text: text.upper(), "desk.jsonl was changed"),
        ("desk.jsonl", None, "desk.jsonl is missing"),
        ("manifest.json", lambda text: text[:40], "cannot be read"),
        ("manifest.json", lambda text: "[]", "cannot be read"),
        ("manifest.json", lambda text: text.replace('rows": 7', 'rows": 8'), "manifest.json was changed"),
    ],
)
def test_damage_is_found(tmp_path, name, damage, cause):
    assert verified_manifest(backup(tmp_path)).desk_rows == 7
    if damage:
        (tmp_path / name).write_text(damage((tmp_path / name).read_text()))
    else:
        (tmp_path / name).unlink()
    with pytest.raises(DamagedBackupError, match=cause):
        verified_manifest(tmp_path)


@pytest.mark.parametrize("field", ["format", "index_format"])
def test_a_newer_format_is_refused(tmp_path, field):
    with pytest.raises(AtalaiaError, match="newer format"):
        verified_manifest(backup(tmp_path, **{field: 999}))


def test_an_unfinished_backup_is_not_one(tmp_path):
    with pytest.raises(InputError, match="not a finished backup"):
        verified_manifest(tmp_path)


@pytest.mark.parametrize("name", ["../x", "/x", "config/../../x", "config/.."])
def test_a_manifest_cannot_name_files_outside_its_backup(name):
    with pytest.raises(ValidationError):
        Manifest(**FIELDS, sha256={name: ""})
