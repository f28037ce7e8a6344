"""The jobs that prepare the Compose stack. Each may be repeated."""
