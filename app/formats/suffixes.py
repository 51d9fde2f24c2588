"""Tell the program's own files by their endings, without importing any reader."""

from pathlib import Path

PROJECT_SUFFIX = ".fisher"
MODEL_SUFFIX = ".fishermodel"
LESSON_SUFFIX = ".toml"


def is_project(path: Path) -> bool:
    return path.suffix.lower() == PROJECT_SUFFIX


def is_model(path: Path) -> bool:
    return path.suffix.lower() == MODEL_SUFFIX


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == LESSON_SUFFIX
