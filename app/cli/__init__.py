"""These commands open no window."""
