"""Try the built program from outside, as a user would."""
