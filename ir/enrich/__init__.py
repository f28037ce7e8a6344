"""What each article is about, where it happened, and which other articles tell the same story."""
