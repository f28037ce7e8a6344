"""Where messages for people go. Results go to standard output."""

from rich.console import Console

# Messages quote portals and users, so square brackets in them are text and not styles.
console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
