import re
from typing import get_args

import pytest
import yaml

from atalaia.setup.vault import KIBANA_SETTINGS, Secret, Vault
from ir.errors import AtalaiaError


def read_all(vault):
    return {name: vault.read(name) for name in get_args(Secret)}


def test_secrets_are_private_distinct_and_safe_to_pass_unquoted(tmp_path):
    vault = Vault(tmp_path)
    vault.fill()
    values = list(read_all(vault).values())
    assert len(set(values)) == len(values)
    assert all(re.fullmatch("[A-Za-z][A-Za-z0-9]{31}", value) for value in values)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("*/*")} == {0o600}


def test_secrets_are_kept_and_only_a_lost_one_is_made_again(tmp_path):
    vault = Vault(tmp_path)
    vault.fill()
    first = read_all(vault)
    assert vault.fill() == 0
    assert read_all(vault) == first

    (tmp_path / "kibana/system").write_text("")
    assert vault.fill() == 1
    assert [name for name, value in read_all(vault).items() if value != first[name]] == ["kibana/system"]
    settings = yaml.safe_load((tmp_path / KIBANA_SETTINGS).read_text())
    assert settings["elasticsearch.password"] == vault.read("kibana/system")
    assert settings["xpack.encryptedSavedObjects.encryptionKey"] == first["kibana/objects-key"]


def test_reading_before_the_first_start_says_what_to_do(tmp_path):
    with pytest.raises(AtalaiaError, match="docker compose up"):
        Vault(tmp_path).read("admin/elastic")
