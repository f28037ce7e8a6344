"""Who the private node runs as, and where it may keep things. OpenSearch refuses to run as root."""

from __future__ import annotations

import os
import pwd
import stat
import uuid
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from ir.errors import AtalaiaError

# Root's home is closed to other users, so what the node needs from root is kept here.
SYSTEM_FOLDER = Path("/var/lib/atalaia")
_UNPRIVILEGED_USER = "nobody"


def is_root() -> bool:
    return os.geteuid() == 0


def programs_folder() -> Path:
    return SYSTEM_FOLDER if is_root() else user_cache_path("atalaia")


def process_identity() -> dict[str, Any]:
    """The arguments of `subprocess.Popen` that drop root."""
    if not is_root():
        return {}
    user = pwd.getpwnam(_UNPRIVILEGED_USER)
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def node_folder(data_dir: Path) -> Path:
    """`engine` in the data folder: a link to the system folder when the node could not reach it there."""
    folder = data_dir / "engine"
    if folder.is_symlink() and not folder.exists():
        # Starting afresh would hide the articles on a disk that is only not mounted.
        if not folder.readlink().is_relative_to(SYSTEM_FOLDER):
            raise AtalaiaError(
                f"{folder} links to {folder.readlink()}, which is missing; mount it, or remove the link"
            )
        folder.unlink()
    if not folder.exists():
        if is_root() and not _is_reachable(data_dir):
            outside = open_folder(open_folder(SYSTEM_FOLDER) / "nodes") / uuid.uuid4().hex
            folder.symlink_to(open_folder(outside))
        else:
            open_folder(folder)
    # Root would hand the files to its own unprivileged user, and their owner could no longer start the node.
    if is_root() and (owner := folder.stat().st_uid) not in (0, process_identity()["user"]):
        raise AtalaiaError(f"{folder} belongs to user {owner}; run this command as that user, not as root")
    return folder.resolve()


def open_folder(path: Path) -> Path:
    """A folder that the node can pass through, whatever the umask."""
    path.mkdir(parents=True, exist_ok=True)
    path.chmod(0o755)
    return path


def give_to_node(path: Path) -> Path:
    """A folder that only the node's user can enter."""
    path.mkdir(exist_ok=True, mode=0o700)
    if identity := process_identity():
        os.chown(path, identity["user"], identity["group"], follow_symlinks=False)
    return path


def _is_reachable(folder: Path) -> bool:
    real = folder.resolve()
    return all(step.stat().st_mode & stat.S_IXOTH for step in (real, *real.parents))
