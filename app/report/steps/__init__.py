"""Work through the calculation with the current numbers, as data for the Steps tab."""
