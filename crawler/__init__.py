"""From the portal list to the outbox. docs/architecture.md has the map of its parts, and their words."""
