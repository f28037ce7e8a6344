"""Runs a page's scripts in a headless browser that has no network: the fetcher answers its requests."""
