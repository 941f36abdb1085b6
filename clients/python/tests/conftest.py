import os
from pathlib import Path

import pytest

CLI = Path(__file__).parents[3] / "dist" / "cli.js"


@pytest.fixture(autouse=True)
def own_machine(tmp_path, monkeypatch):
    """Puts the built clew on the PATH, and keeps it away from the developer's settings and data."""
    for name in list(os.environ):
        if name.startswith(("CLEW_", "MCP_", "CODEGRAPH_", "PROJECT_ROOT")):
            monkeypatch.delenv(name)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "clew").symlink_to(CLI)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shop(tmp_path):
    root = tmp_path / "商店 shop"
    root.mkdir()
    (root / "bill.py").write_text("def to_invoice(order):\n    pass\n\ndef bill(order):\n    to_invoice(order)\n")
    return root
