"""Reads feeds and sitemaps. Nothing here fetches or remembers."""
