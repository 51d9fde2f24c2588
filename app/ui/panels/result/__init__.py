"""This package holds the held-out headline and the cards of the Result tab."""
