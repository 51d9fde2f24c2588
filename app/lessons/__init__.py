"""Lessons: scenes, texts and tasks that are read from TOML files."""
