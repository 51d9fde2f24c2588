"""Figures are values: builders make them from a scene, and painters draw them, all without Qt."""
