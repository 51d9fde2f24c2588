"""This package holds Fisher Lab's window and its command line."""

__version__ = "2.0.0"
