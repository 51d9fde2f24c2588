"""The user's work is an immutable value, and edits make the next one."""
