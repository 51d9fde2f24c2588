"""Build the exported figures, and change their marks as only paper needs."""
