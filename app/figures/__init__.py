"""Drawing with matplotlib, shared by the screen and exported files. No Qt."""
