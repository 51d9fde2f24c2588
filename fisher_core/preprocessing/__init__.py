"""Transform and then reduce the features, before a classifier sees them."""
