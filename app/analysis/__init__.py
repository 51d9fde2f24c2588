"""Work out what follows from a document: its fit, its held-out results and its predictions."""
