"""One record for each event, derived from its story's articles and from people's corrections."""
