"""A released name stays importable here."""

from crawler.saving.released import listed_pages as listed_pages
