"""Panels stand beside the plane. They follow the session and never call each other."""
