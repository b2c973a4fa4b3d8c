import csv
import shutil

import openpyxl
import pytest
from PIL import Image

from brushprint.cli import main
from brushprint.models.painters.coding import Coder
from tests.brushprint.catalog.conftest import contents
from tests.pictures import painting_jpeg

EXPORT = """Inventarnummer;Titel;Künstler;Datei
0042;=1+1;Gogh, Vincent van;0.jpg
0043;Seerosen;Der Seerosenmaler;1.jpg
0044;Kopie;nach Claude Monet;never-read.jpg
0045;Verloren;Claude Monet;gone.jpg
0046;Leer;Claude Monet;blank.png
"""


def audit(place, *options):
    status = main(["audit", str(place / "export.csv"), "--out", str(place / "out"), *options])
    with (place / "out" / "results.csv").open(encoding="utf-8", newline="") as file:
        return status, {row["id"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def audited(tmp_path_factory):
    place = tmp_path_factory.mktemp("museum")
    (place / "export.csv").write_text(EXPORT, encoding="utf-8")
    for seed in range(2):
        (place / f"{seed}.jpg").write_bytes(painting_jpeg(seed))
    Image.new("RGB", (300, 300), "ivory").save(place / "blank.png")
    return place, *audit(place)


@pytest.fixture
def place(audited, tmp_path, monkeypatch):
    """A copy of the audited museum, in which no picture may be encoded again."""
    monkeypatch.setattr(Coder, "code", lambda *_: pytest.fail("A picture was encoded again."))
    return shutil.copytree(audited[0], tmp_path / "museum")


def test_every_object_has_a_doubt_or_a_reason(audited):
    place, status, rows = audited
    assert status == 1
    assert {id: row["status"] for id, row in rows.items()} == {
        "0042": "judged",
        "0043": "too_few_works",
        "0044": "not_own_hand",
        "0045": "failed",
        "0046": "failed",
    }
    assert all(bool(row["doubt"]) != bool(row["error"]) for row in rows.values())
    assert 0 <= float(rows["0042"]["doubt"]) <= 1
    assert rows["0042"]["attributed_to"] == "Gogh, Vincent van"
    assert "blank" in rows["0046"]["error"]
    sheet = openpyxl.load_workbook(place / "out" / "results.xlsx").active
    assert [cell.value for cell in sheet[2][:2]] == ["0042", "=1+1"]


def test_a_second_run_encodes_nothing_and_changes_nothing(place):
    before = contents(place / "out")
    audit(place)
    changed = {name for name, it in contents(place / "out").items() if before[name] != it}
    assert changed <= {".progress/catalogue.json"}


def test_aliases_apply_without_encoding_and_an_absent_file_keeps_its_result(place):
    (place / "aliases.csv").write_text("alias,artist\nDer Seerosenmaler,Monet\n")
    (place / "0.jpg").unlink()
    _, rows = audit(place, "--aliases", str(place / "aliases.csv"))
    assert rows["0043"]["doubt"] and rows["0043"]["artist"] == "Claude Monet"
    assert rows["0042"]["doubt"] and rows["0042"]["not_checked"]
    assert audit(place, "--remove-missing")[1]["0042"]["status"] == "failed"


def test_neither_command_writes_into_the_others_folder(place, capsys):
    export, quick = str(place / "export.csv"), ["--model", "van-gogh-paper", "--no-styles"]
    main(["catalog", export, "--out", str(place / "scored"), *quick])
    before = contents(place)
    assert main(["catalog", export, "--out", str(place / "out"), *quick]) == 1
    assert "results of `brushprint audit`" in capsys.readouterr().err
    assert main(["audit", export, "--out", str(place / "scored")]) == 1
    assert "results of `brushprint catalog`" in capsys.readouterr().err
    assert contents(place) == before

    shutil.rmtree(place / "scored" / ".progress")
    before = contents(place)
    assert main(["audit", export, "--out", str(place / "scored")]) == 1
    assert contents(place) == before


def test_a_catalogue_with_no_artists_is_refused_before_any_work(tmp_path, capsys):
    (tmp_path / "export.csv").write_text("id,path,Wer\n1,0.jpg,Monet\n")
    assert main(["audit", str(tmp_path / "export.csv"), "--out", str(tmp_path / "out")]) == 1
    assert "--artist-column" in capsys.readouterr().err and not (tmp_path / "out").exists()
    status, rows = audit(tmp_path, "--artist-column", "Wer")
    assert (status, rows["1"]["attributed_to"], rows["1"]["status"]) == (1, "Monet", "failed")
