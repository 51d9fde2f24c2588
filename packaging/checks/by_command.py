"""Run a built program's commands as a user would, and check what comes of them."""

import csv
import sys
from dataclasses import replace
from pathlib import Path

from bootstrap.checkout import Command
from checks.program import (
    CLASS_NAMES,
    FIGURE_MARKS,
    REPORT_MARKS,
    SPSS_SAMPLE,
    Program,
    contents,
    write_csv,
    write_workbook,
)
from checks.screen import expect

# Each of these readers is imported only when it is needed, and SPSS's runs in a process of its own.
_SAMPLES = ("awkward/opendocument.ods", "awkward/matlab-matrix-and-classes.mat", "r/xz.RData", "old_excel.xls")
_RECIPES = {
    "fisher": "--transform log --select stepwise --permutations 19",
    "quadratic": "--shrinkage 0.1 --priors proportional",
    "logistic": "--positive ill --cut-off 0.3",
    "least-squares": "--transform log-ratio",
    "nearest-mean": "--components 2",
    "kernel": "--kernel-width 0.5",
}
_FIGURES = {
    "histogram": ".tiff",
    "roc": ".svg",
    "confusion": ".pdf",
    "loadings": ".eps",
    "criterion": ".png",
}


def use(program: Program, folder: Path) -> Path:
    """Try everything on files in the folder, and return the workbook that was used."""
    workbook = write_workbook(folder / "果物.xlsx")
    _read_tables(program, workbook)
    _export(program, workbook)
    _run_study(program)
    return workbook


def _read_tables(program: Program, workbook: Path) -> None:
    # Japanese Excel saves text as cp932, and reading that needs the bundled encoding detector.
    for file in (workbook, write_csv(workbook.with_name("cp932.csv"), "cp932")):
        counts = program.result(file)["class_counts"]
        expect(counts == dict.fromkeys(CLASS_NAMES, 5), f"report reads the Japanese classes of {file.name}")
    for file in map(program.sample, (SPSS_SAMPLE, *(f"formats/files/{name}" for name in _SAMPLES))):
        expect(len(program.result(file)["class_counts"]) > 1, f"report reads {file.name}")


def _export(program: Program, table: Path) -> None:
    expect(b"Wilks" in program.printed("report", table), "report prints its text")
    for suffix in (*REPORT_MARKS, ".csv", ".py"):
        output = table.with_name(f"{table.stem}-結果{suffix}")
        program.printed("report", table, "-o", output)
        marks = CLASS_NAMES[0].encode(), REPORT_MARKS.get(suffix, b"")
        expect(all(mark in contents(output) for mark in marks), f"report writes {output.name}")
    for kind, suffix in _FIGURES.items():
        output = table.with_name(f"{table.stem}-{kind}{suffix}")
        program.printed("report", table, "--figure", kind, "-o", output)
        expect(FIGURE_MARKS[suffix] in contents(output), f"report draws {output.name}")


def _run_study(program: Program) -> None:
    """Each classifier gives what it gives from source, and its saved model classifies the test table alike."""
    source = replace(program, console=lambda arguments, _: [sys.executable, "-m", "app", *arguments], spell=str)
    table, later = (program.sample(f"core/studies/{name}.csv") for name in ("patients", "patients-test"))
    for classifier, recipe in _RECIPES.items():
        options: Command = ["--classifier", classifier, *recipe.split(), "--test", later]
        model, classified = program.folder / f"{classifier}.fishermodel", program.folder / f"{classifier}.csv"
        found, wanted = program.result(table, *options, "-o", model), source.result(table, *options)
        is_same = all(found[key]["confusion"] == wanted[key]["confusion"] for key in ("held_out", "test"))
        is_same &= all(found[key] == wanted[key] for key in ("selected", "permutation_p"))
        expect(is_same, f"{classifier} {recipe} gives the source's held-out and test results")
        program.printed("classify", model, later, "-o", classified)
        pairs = zip(_column(later, "diagnosis"), _column(classified, "predicted class"), strict=True)
        errors = sum(true != predicted for true, predicted in pairs)
        expect(errors == wanted["test"]["errors"], f"classify makes the same {errors} errors with {model.name}")


def _column(table: Path, start_of_name: str) -> list[str]:
    with table.open(encoding="utf-8-sig", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        return next(cells for name, *cells in columns if name.startswith(start_of_name))
