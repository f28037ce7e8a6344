"""Text from portals, made safe to print."""


def printable(text: str) -> str:
    """Without the control characters that could forge a line or drive the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
