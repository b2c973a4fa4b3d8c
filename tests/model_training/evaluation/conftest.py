import json

import pytest

from brushprint.cli import main
from brushprint.settings import cache_folder


@pytest.fixture
def evaluate(capsys, monkeypatch, tmp_path):
    """Run the command, and give its status and its JSON, or else its complaint."""
    # An empty cache of answers, beside the converted encoder.
    (encoder := cache_folder() / "encoder").mkdir(parents=True, exist_ok=True)
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/encoder").symlink_to(encoder)
    monkeypatch.setenv("BRUSHPRINT_CACHE", str(tmp_path / "cache"))

    def run(*words):
        capsys.readouterr()
        status = main(["evaluate", *map(str, words), "--format", "json"])
        printed = capsys.readouterr()
        return status, json.loads(
            printed.out, parse_constant=pytest.fail
        ) if printed.out else printed.err

    return run
