import os

import pytest

from atalaia.engine.account import is_root, node_folder
from ir.errors import AtalaiaError


def test_a_link_to_a_disk_that_is_not_mounted_is_kept(tmp_path):
    (tmp_path / "engine").symlink_to(tmp_path / "disk")
    with pytest.raises(AtalaiaError, match="mount it"):
        node_folder(tmp_path)
    assert (tmp_path / "engine").readlink() == tmp_path / "disk"


@pytest.mark.skipif(not is_root(), reason="only root can give a folder away")
def test_root_leaves_another_users_node_alone(tmp_path):
    (tmp_path / "engine").mkdir()
    os.chown(tmp_path / "engine", 1234, 1234)
    with pytest.raises(AtalaiaError, match="as that user"):
        node_folder(tmp_path)
