"""Tools turn pointer events into edits."""
