"""Do the least that a PySide6 and matplotlib program does before it shows a plot."""

from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication

if __name__ == "__main__":
    application = QApplication([])
    canvas = FigureCanvasQTAgg(Figure())
    canvas.figure.add_subplot().plot([0, 1, 2], [0, 1, 0], "o", color="#ee8500", markersize=40)
    canvas.resize(1366, 738)
    canvas.show()
    application.exec()
