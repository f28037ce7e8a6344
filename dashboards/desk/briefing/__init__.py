"""The briefing (boletim): `gathering` fills the `content`, which `word` and the print page write out."""
