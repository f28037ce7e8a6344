"""What the browser has done for each kind of a portal's pages. Sweep and watch learn from each other."""

from __future__ import annotations

from crawler.state.memory import PortalMemory

# They are kept among the portal's shapes of address, and forgotten with them.
_HELPED, _WIDE, _IN_VAIN = "!{}", "!wide {}", "!in vain {}"


class Renderings:
    def __init__(self, memory: PortalMemory) -> None:
        self._memory = memory

    def has_helped(self, kind: str) -> bool:
        return bool(self._read(_HELPED.format(kind))[0])

    def was_wide(self, kind: str) -> bool:
        """Whether it took other hosts, or a POST."""
        return bool(self._read(_WIDE.format(kind))[0])

    def in_vain(self, kind: str) -> tuple[int, float]:
        """How many in a row added nothing, and when the last was."""
        return self._read(_IN_VAIN.format(kind))

    def note_help(self, kind: str, wide: bool) -> None:
        with self._memory.database.transaction():
            for name in (_HELPED, _WIDE) if wide else (_HELPED,):
                self._memory.save_shape(name.format(kind), 1, 0)
            self.forget_vain(kind)

    def note_vain(self, kind: str) -> None:
        self._memory.save_shape(_IN_VAIN.format(kind), self.in_vain(kind)[0] + 1, 0)

    def forget_vain(self, kind: str) -> None:
        self._memory.save_shape(_IN_VAIN.format(kind), 0, 0)

    def _read(self, name: str) -> tuple[int, float]:
        sql = "SELECT articles, seen_at FROM shapes WHERE portal = ? AND shape = ?"
        rows = self._memory.database.all(sql, (self._memory.key, name))
        return (rows[0][0], rows[0][1]) if rows else (0, 0.0)
