"""These controls stand round the plane."""
