"""This package decides what goes into the frozen program, on every platform."""
