"""A released name stays importable here."""

from crawler.saving.released import Frontier as Frontier
