"""These matplotlib canvases show figures in Qt."""
