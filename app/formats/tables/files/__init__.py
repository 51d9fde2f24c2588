"""Each kind of file has a module, which gives a `Source` of numbered rows."""
