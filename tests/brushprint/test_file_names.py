import pytest

from brushprint.errors import DataError
from brushprint.tables import read_table


@pytest.fixture
def listed(tmp_path):
    def path(name):
        (tmp_path / "list.csv").write_text(f"path\n{name}\n", encoding="utf-8")
        return read_table(tmp_path / "list.csv", {"path": []}).rows[0].path("path")

    return path


@pytest.mark.parametrize("name", ["Scans/For\u00eat.JPG", "SCANS\\FORE\u0302T.jpg"])
def test_a_file_is_found_in_another_case_or_composition(listed, tmp_path, name):
    (tmp_path / "Scans").mkdir()
    (file := tmp_path / "Scans" / "Fore\u0302t.JPG").touch()
    assert listed(name).samefile(file)
    assert listed("scans/foret.jpg") == tmp_path / "scans" / "foret.jpg"


def test_two_files_that_could_be_meant_are_named(listed, tmp_path):
    for name in ("a.jpg", "A.JPG"):
        (tmp_path / name).touch()
    if (tmp_path / "A.jpg").exists():
        pytest.skip("This disk does not tell letter case apart.")
    assert listed("a.jpg") == tmp_path / "a.jpg"
    with pytest.raises(DataError, match=r"both .*A\.JPG and .*a\.jpg could be meant"):
        listed("A.jpg")
