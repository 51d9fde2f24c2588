"""The shell is the application, its window and its menus."""
