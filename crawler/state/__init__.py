"""The crawl state: what is known about each portal, in one SQLite file."""
