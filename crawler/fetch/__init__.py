"""Polite, guarded HTTP for every process that reads portals."""
