"""The document and what follows from it. No Qt and no matplotlib."""
