"""Time a program from its start to coloured points on the screen, and a large CSV up to its first plot."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtGui import QGuiApplication, QImage

from tests.benchmarks.measuring import gaussian_rows, hand_on_window, median_ms, opening_ms, row, table
from tests.driving import close_window, wait_until

ROOT = Path(__file__).parents[2]
MINIMAL = Path(__file__).with_name("minimal_window.py")


def points_on_screen():
    """Look for strong colours, which neither an empty screen nor an unpainted window has."""
    image = QGuiApplication.primaryScreen().grabWindow(0, 300, 60, 600, 400).toImage()
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    blue, _green, red, _alpha = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[::4].T
    return np.count_nonzero(abs(red.astype(np.int16) - blue) > 100) > 50


def start_ms(command):
    wait_until(lambda: not points_on_screen())
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT) as process:
        while not points_on_screen():
            assert process.poll() is None, command
            time.sleep(0.005)
        elapsed = 1000 * (time.perf_counter() - started)
        process.kill()
    return elapsed


def compare_starts(name, ours, minimal):
    times = [(start_ms(ours), start_ms(minimal)) for _ in range(10)][1:]
    first, second = map(statistics.median, zip(*times, strict=True))
    row(name, first, second, f"{first / second:.2f}")


def frozen_minimal(folder, compression):
    """Freeze the minimal window, with the font cache kept between starts as Fisher Lab keeps it."""
    source = Path(folder, "minimal.py")
    source.write_text(f"import os\nos.environ['MPLCONFIGDIR'] = {folder!r}\n{MINIMAL.read_text()}")
    excluded = [f"--exclude-module={name}" for name in ("scipy", "tkinter", "pyqtgraph")]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", *excluded, source],
        cwd=folder,
        env=os.environ | {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": str(compression)},
        check=True,
        capture_output=True,
    )
    return Path(folder, "dist", "minimal", "minimal")


def write_csv(path, rows, features=2, classes=2):
    X, labels = gaussian_rows(rows, features, classes)
    header = ",".join([*(f"x{column + 1}" for column in range(features)), "class"])
    np.savetxt(path, np.column_stack([X, labels]), ["%.6f"] * features + ["%d"], ",", header=header, comments="")
    return path


def run(_options):
    hand = hand_on_window()
    table("Work", "Fisher Lab, ms", "Baseline, ms", "Ratio")
    path = write_csv(Path(os.environ["FISHER_LAB_HOME"], "million.csv"), 1_000_000)

    times = []
    for _ in range(3):
        times.append(opening_ms(hand, path))
        hand.settle()
        hand.command("new")
    loadtxt = median_ms(lambda: np.loadtxt(path, delimiter=",", skiprows=1), 3)
    row(
        "Open 1,000,000 rows, against `numpy.loadtxt`",
        statistics.median(times),
        loadtxt,
        f"{statistics.median(times) / loadtxt:.2f}",
    )
    close_window(hand.window)
    compare_starts(
        "Start from source, against a minimal window", [sys.executable, "-m", "app"], [sys.executable, MINIMAL]
    )
    if (frozen := ROOT / "build" / "linux" / "fisher-lab" / "fisher-lab").exists():
        for how, compression in (("with PyInstaller's defaults", 6), ("uncompressed, as Fisher Lab is", 0)):
            with tempfile.TemporaryDirectory() as folder:
                name = f"Start frozen, against a minimal window frozen {how}"
                compare_starts(name, [frozen], [frozen_minimal(folder, compression)])
