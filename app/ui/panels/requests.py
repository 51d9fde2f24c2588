"""A panel asks for things from the rest of the window through these signals."""

from PySide6.QtCore import QObject, Signal


class Requests(QObject):
    command = Signal(str)  # run the menus' command of this name
    rows = Signal(object)  # open the Data tab on one kind of rows, an `Only`
