"""The folders that `scripts/record-release` has written, one for each release."""

from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/python.txt"))
