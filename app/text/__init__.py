"""Translate messages, and handle numbers and names as people read and type them."""
