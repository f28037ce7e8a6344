"""Reads what an article says of its one incident: a reader for each field, with its words in cues/."""
