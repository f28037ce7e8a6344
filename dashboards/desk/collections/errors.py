"""What an analyst can get wrong about a collection."""

from ir.errors import InputError


class CollectionError(InputError):
    def __init__(self, english: str, portuguese: str) -> None:
        super().__init__(english)
        self.portuguese = portuguese
