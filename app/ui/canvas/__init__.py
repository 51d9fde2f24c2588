"""matplotlib canvases in Qt."""
