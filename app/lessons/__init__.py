"""A lesson is a scene with texts and tasks, read from a TOML file."""
