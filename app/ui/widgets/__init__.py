"""Several panels and dialogs share these widgets."""
