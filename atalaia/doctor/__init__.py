"""The checks of `atalaia doctor`. Each yields findings, and none mends anything."""
