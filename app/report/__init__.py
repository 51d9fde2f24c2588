"""What is said of a fit: the report, the worked steps, the equation and the script."""
