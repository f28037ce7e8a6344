"""The watch: polling between sweeps, to have the news first."""
