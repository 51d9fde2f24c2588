"""The open work and its background jobs. QtCore only."""
