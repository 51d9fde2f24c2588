"""Tasks that take several steps: asking, working in the background, and reporting."""
