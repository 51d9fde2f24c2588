"""An analysis is looked at through a view, a projection and the projected points."""
