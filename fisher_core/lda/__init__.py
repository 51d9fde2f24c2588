"""Work out Fisher's linear discriminant itself, from the classes' moments to the fitted model."""
