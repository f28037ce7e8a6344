"""Finding addresses worth fetching: feeds, sitemaps and links."""
