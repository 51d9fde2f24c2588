"""A workflow is a task of several steps: it asks, works in the background, and reports."""
