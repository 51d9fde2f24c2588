"""A project file is a zip of JSON and plain arrays. docs/files.md describes the format."""

from app.formats.project.reading import load_project
from app.formats.project.writing import save_project

__all__ = ["load_project", "save_project"]
