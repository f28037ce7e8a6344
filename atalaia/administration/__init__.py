"""What the desk's administration pages ask for: the config files, and trials on a portal."""
