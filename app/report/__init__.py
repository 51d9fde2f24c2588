"""Say what a fit has found: in the report, the worked steps, the equation and the script."""
