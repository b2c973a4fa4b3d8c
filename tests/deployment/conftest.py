from pathlib import Path
from shutil import which

import pytest


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def program(missing):
    return lambda name: (
        which(name) or missing(f"No {name}; scripts/check_deployment.sh installs it.")
    )
