import pytest

from brushprint.existence import exists, is_file


def test_what_is_not_there_is_absent(tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    assert is_file(tmp_path / "file") and exists(tmp_path) and not is_file(tmp_path)
    for name in ("none", "file/below", "loop", "nu\0ll"):
        assert not exists(tmp_path / name) and not is_file(tmp_path / name)


@pytest.mark.parametrize("ask", [exists, is_file])
def test_a_failure_to_look_is_raised(tmp_path, ask):
    with pytest.raises(OSError, match="too long"):
        ask(tmp_path / ("x" * 300))
