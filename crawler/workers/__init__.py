"""Parsing in separate processes, which can be killed."""
