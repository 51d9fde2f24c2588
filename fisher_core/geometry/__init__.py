"""Find flat views of feature space, and what a classifier looks like in them."""
