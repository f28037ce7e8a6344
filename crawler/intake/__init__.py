"""From a fetched page to an article in the outbox."""
