"""Run the `fisher-lab` command. Qt is imported only once the window is chosen."""

import os
import sys

_USAGE = """usage: fisher-lab [FILE]                 open the window, on a table or a .fisher project
       fisher-lab report FILE            print or save the result without a window
       fisher-lab classify MODEL TABLE   classify a table's rows with a saved .fishermodel
Each command lists its options with --help."""


def main() -> int:
    arguments = sys.argv[1:]
    if getattr(sys, "frozen", False):
        import multiprocessing

        from app.folders import data_folder

        multiprocessing.freeze_support()  # SPSS, Stata and SAS files are read in a process of their own
        # A font cache of our own, since the user's may name files of another matplotlib.
        os.environ["MPLCONFIGDIR"] = str(data_folder() / "matplotlib")
    if arguments[:1] == ["report"]:
        from app.cli import report

        return report.run(arguments[1:])
    if arguments[:1] == ["classify"]:
        from app.cli import classify

        return classify.run(arguments[1:])
    if arguments == ["--version"]:
        from app import __version__

        print(f"Fisher Lab {__version__}")
        return 0
    if arguments in (["-h"], ["--help"]):
        print(_USAGE)
        return 0
    spare_a_core()
    from app.ui.shell.libraries import import_libraries

    import_libraries()
    from app.ui.shell.application import run_window

    return run_window()


def spare_a_core() -> None:
    """Call this before numpy is imported. Its threads spin, and on every core they would starve the window."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", str(max((os.cpu_count() or 1) // 2, 1)))


if __name__ == "__main__":
    sys.exit(main())
