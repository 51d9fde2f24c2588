"""This dialog prepares a figure for export."""
