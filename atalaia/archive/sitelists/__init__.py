"""Lists of portals kept elsewhere, and adding them to portals.yaml."""
