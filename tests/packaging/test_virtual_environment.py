import sys

import pytest

from bootstrap import virtual_environment


@pytest.mark.skipif(sys.platform == "win32", reason="There, an environment's Python is not a link")
def test_the_packages_are_installed_again_when_the_system_upgrades_its_python(tmp_path, monkeypatch):
    link, installed = tmp_path / "python", []
    replaced = {"VENV": tmp_path, "PYTHON": link, "_install": installed.append, "_install_system_packages": list}
    for name, value in replaced.items():
        monkeypatch.setattr(virtual_environment, name, value)
    for version, installations in (("3.11", 1), ("3.11", 1), ("3.13", 2)):
        (tmp_path / version).touch()
        link.unlink(missing_ok=True)
        link.symlink_to(tmp_path / version)
        virtual_environment.prepare()
        assert len(installed) == installations
