import os
from pathlib import Path

import pytest
from hypothesis import settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def missing():
    """Skip for want of data or a program, except in CI, where everything must be there."""

    def stop(reason):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return stop


@pytest.fixture(scope="session")
def shared(missing):
    if not SHARED.is_dir():
        missing("The test data is not in ../shared.")
    return SHARED
