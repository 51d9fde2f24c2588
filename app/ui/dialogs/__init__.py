"""Each dialog opens over the window for one task."""
