"""The topic map: articles laid out so that similar ones lie together."""
