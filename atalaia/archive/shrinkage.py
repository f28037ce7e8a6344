"""Whether a new backup is so much smaller than the last that a store has probably been lost."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

from atalaia.archive.manifest import DESK_FILE, DamagedBackupError, locate, read_manifest
from ir.errors import AtalaiaError

_INDICES = {
    "articles": "articles",
    "versions": "earlier versions",
    "saved": "saved pages",
    "corrections": "corrections",
    "forgotten": "marks of forgotten articles",
}
# The desk's other tables swell and shrink by themselves.
_MADE_BY_PEOPLE = ("user", "savedsearch", "alert", "channel", "collection", "item", "case")
# Tidying up may well remove most of a handful, but never most of the articles or of the config.
_HANDFUL = 5
# One article that expires may take twenty versions with it.
_LEAST_LOSS = {"articles": 1, "config files": 1, "earlier versions": 100}


def refuse_if_far_smaller(new: Path, old: Path) -> None:
    now = _sizes(new)
    try:
        before = _sizes(old)
        losses = [
            f"{name}: {now.get(name, 0):,} instead of {count:,}"
            for name, count in before.items()
            if _is_far_smaller(now.get(name, 0), count, _LEAST_LOSS.get(name, _HANDFUL))
        ]
    except DamagedBackupError:
        losses = [] if now["articles"] else ["no articles, while the old one cannot be counted"]
    if losses:
        raise AtalaiaError(
            f"the backup in {old} was kept, as the new one is far smaller ({'; '.join(losses)}). "
            "If data was lost, restore it; if the settings name the wrong place, mend them; "
            "if this is as it should be, add --force"
        )


def _is_far_smaller(now: int, before: int, least_loss: int) -> bool:
    return 2 * now < before and before - now >= least_loss


def _sizes(folder: Path) -> dict[str, int]:
    manifest = read_manifest(folder)
    sizes = {name: manifest.documents.get(kind, 0) for kind, name in _INDICES.items()}
    sizes["config files"] = len(manifest.config_files)
    # A damaged dump is no reason to keep a backup.
    with suppress(FileNotFoundError, ValueError), locate(folder, DESK_FILE).open("rb") as lines:
        models = (json.loads(line).get("model", "").partition(".")[2] for line in lines)
        sizes["accounts, searches, alerts and collections"] = sum(name in _MADE_BY_PEOPLE for name in models)
    return sizes
