"""The session holds the open work and its background jobs. Of Qt it uses only QtCore."""
