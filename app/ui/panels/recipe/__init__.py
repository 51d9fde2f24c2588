"""The left side of the window is the recipe of a study, from top to bottom."""
