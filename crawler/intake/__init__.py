"""From a fetched page, or any other source's text, to an article in the outbox."""
