"""Atalaia: a self-hosted news monitor."""
