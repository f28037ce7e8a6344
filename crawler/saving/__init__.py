"""Serves analysts' requests for pages and sites outside the portal list."""
