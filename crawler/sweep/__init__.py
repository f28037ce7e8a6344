"""The sweep: a focused, recursive crawl of every portal."""
