import pytest

from scripts.swap_drill import drill


@pytest.mark.slow
def test_a_swap_and_a_rollback_under_load_fail_no_request(tmp_path):
    findings = drill(tmp_path)
    assert findings["failed"] == 0
    assert findings["answered_by_first"] > 0
    assert findings["answered_by_second"] > 0
