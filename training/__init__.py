"""Learns the tables of ir/enrich/weights from the project's labelled notes."""
