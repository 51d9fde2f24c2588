"""The two painters, `screen` and `paper`, draw any figure. They know nothing of scenes or documents."""
