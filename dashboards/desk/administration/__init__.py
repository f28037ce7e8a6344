"""The pages on which admins edit the portals, regions, topics and synonyms."""
