"""How many messages an immediate alert may send now, given what it has just sent."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from dashboards.desk.alerts.options import AlertOptions

# The second list waits this share of the window, and each later one twice as long as the one before.
_FIRST_GAP = 0.1


@dataclass
class Pace:
    """What an alert has queued within `burst_window`."""

    singles: int = 0
    lists: list[datetime] = field(default_factory=list)

    def has_room_for(self, stories: int, options: AlertOptions) -> bool:
        """Whether they may go as one message each."""
        return self.singles + stories <= options.burst

    def may_list(self, now: datetime, options: AlertOptions) -> bool:
        if not self.lists:
            return True
        return now - max(self.lists) >= options.burst_window * (_FIRST_GAP * 2.0 ** (len(self.lists) - 1))
