import json
from pathlib import Path

import pytest

from app.analysis.analysis import analyse
from app.formats.tables import read_table
from app.report.record import record

OLD = Path(__file__).parent / "files" / "version_1"


@pytest.mark.parametrize("name", ["skulls", "noise", "replicates"])
def test_an_export_of_version_1_gives_the_results_that_its_project_gave_then(name):
    then = json.loads((OLD / "results.json").read_text(encoding="utf-8"))[name]
    now = json.loads(json.dumps(record(analyse(read_table(OLD / f"{name}.csv").document))))
    for key, value in then.items():
        assert now[key] == (value if key in ("label", "features") else pytest.approx(value, rel=1e-9)), key
