"""This package is the window: its shell, panels, dialogs and workflows."""
