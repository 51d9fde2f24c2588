"""Files that ship with the program: examples, lessons, translations, icons and fonts."""

from pathlib import Path

ROOT = Path(__file__).parent
