import itertools
import os
import shutil
import threading
from datetime import UTC, datetime

import pytest

from atalaia.archive.backup import check_destination
from atalaia.archive.destination import drafting, reading
from atalaia.archive.manifest import Manifest, checksum, locate, verified_manifest, write_manifest
from atalaia.archive.shrinkage import refuse_if_far_smaller
from ir.errors import AtalaiaError

FILES = ("config/portals.yaml", "indices/articles.jsonl.gz", "desk.jsonl")


def fill(folder, release, users=0, files=FILES, **documents):
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f'{{"release": "{release}"}}\n' + '{"model": "desk.user"}\n' * users)
    sums = {name: checksum(folder / name) for name in files}
    now = datetime.now(UTC)
    write_manifest(
        folder, Manifest(release=release, created=now, documents=documents, desk_rows=0, sha256=sums)
    )
    return folder


def back_up(folder, release):
    with drafting(folder) as draft:
        fill(draft, release)


def test_whenever_its_writer_dies_the_folder_holds_one_whole_backup(tmp_path, monkeypatch):
    """A copy of the folder before each change to it is what a kill at that moment would leave."""
    folder, moments = tmp_path / "backup", []
    back_up(folder, "old")

    def copying_first(change):
        def changed(*arguments, **options):
            moments.append(shutil.copytree(folder, tmp_path / str(len(moments))))
            return change(*arguments, **options)

        return changed

    with monkeypatch.context() as patch:
        for name in ("rename", "unlink", "rmdir"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        back_up(folder, "new")

    found = [verified_manifest(moment).release for moment in moments]
    assert [release for release, _ in itertools.groupby(found)] == ["old", "new"]
    for moment, release in zip(moments, found, strict=True):
        assert check_destination(moment, overwrite=True)
        with pytest.raises(OSError, match="full"), drafting(moment):
            raise OSError("the disk is full")
        assert verified_manifest(moment).release == release
        assert {path.name for path in moment.iterdir()} == {
            "config",
            "indices",
            "desk.jsonl",
            "manifest.json",
        }


def test_a_signal_between_the_renames_loses_nothing(tmp_path, monkeypatch):
    back_up(tmp_path, "old")

    def terminated(*_):
        raise SystemExit(143)

    monkeypatch.setattr(os, "rename", terminated)
    with pytest.raises(SystemExit):
        back_up(tmp_path, "new")
    assert verified_manifest(tmp_path).release == "new"


def test_a_second_writer_is_refused_and_touches_nothing(tmp_path):
    back_up(tmp_path, "old")
    with drafting(tmp_path) as draft:
        fill(draft, "first")
        with pytest.raises(AtalaiaError, match="another backup is being written"):
            back_up(tmp_path, "second")
        with reading(tmp_path):
            assert verified_manifest(tmp_path).release == "old"
    assert verified_manifest(tmp_path).release == "first"


def test_a_backup_is_not_replaced_while_it_is_being_restored(tmp_path):
    back_up(tmp_path, "old")
    writer = threading.Thread(target=back_up, args=[tmp_path, "new"])
    with reading(tmp_path):
        writer.start()
        writer.join(0.5)
        assert "old" in locate(tmp_path, "desk.jsonl").read_text()
    writer.join()
    assert verified_manifest(tmp_path).release == "new"


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"articles": 5000, "saved": 0, "users": 4}, None),
        ({"articles": 4000}, "articles: 4,000 instead of 9,905"),
        ({"corrections": 0}, "corrections: 0 instead of 30"),
        ({"versions": 0}, "earlier versions: 0 instead of 120"),
        ({"versions": 50}, None),
        ({"users": 1}, "accounts, searches, alerts and collections: 1 instead of 8"),
        ({"files": FILES[1:]}, "config files: 0 instead of 1"),
    ],
)
def test_losing_most_of_any_store_is_refused(tmp_path, change, refusal):
    sizes = {"articles": 9905, "versions": 120, "saved": 2, "corrections": 30, "users": 8}
    old, new = fill(tmp_path / "old", "1", **sizes), fill(tmp_path / "new", "1", **sizes | change)
    if refusal:
        with pytest.raises(AtalaiaError, match=refusal):
            refuse_if_far_smaller(new, old)
    else:
        assert refuse_if_far_smaller(new, old) is None


def test_a_damaged_backup_gives_way_to_any_but_an_empty_one(tmp_path):
    old = fill(tmp_path / "old", "1", articles=100)
    (old / "manifest.json").write_text("{")
    refuse_if_far_smaller(fill(tmp_path / "some", "1", articles=1), old)
    with pytest.raises(AtalaiaError, match="no articles"):
        refuse_if_far_smaller(fill(tmp_path / "none", "1"), old)
