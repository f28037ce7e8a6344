"""Polls a portal's front page, feeds and sitemaps, and queues the addresses worth fetching."""
