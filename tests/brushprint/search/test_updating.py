"""What an update removes, and what it never does."""

import errno
import os
import shutil
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import apsw
import pytest
from PIL import Image

from brushprint.cli import main
from brushprint.errors import DataError
from brushprint.features.extraction import FORMAT_1
from brushprint.models.migrations import STYLES_OF_0_1_0
from brushprint.models.style.model import StyleModel
from brushprint.search.captions import caption_matches
from brushprint.search.collection import Collection
from brushprint.search.header import read_header, write_header
from brushprint.search.index_file import reading
from brushprint.search.indexing import update_index
from brushprint.search.update import Changes

pytestmark = pytest.mark.usefixtures("index")


def hits():
    found = Collection("index").search(style="dabs", limit=100).results
    return {os.path.relpath(hit.path): hit for hit in found}


def captions():
    return {path: (hit.title, *hit.tags) for path, hit in hits().items()}


def unchecked():
    return {path for path, hit in hits().items() if not hit.checked}


def with_words(words):
    with reading(Path("index")) as database:
        return len(caption_matches(database, words).ids)


def write(name, *rows):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(rows) + "\n", "utf-8")


def test_only_what_changed_is_indexed_again(index, paint, encoded):
    odd = os.fsdecode(b"scans/caf\xe9.jpg")
    paint("scans/a.jpg", "scans/b.jpg", odd, "d.jpg")
    assert index("scans") == Changes(added=3)
    write("list.csv", "path,title", "scans/a.jpg,Quagga", "lost.jpg,Lost", ",No picture")
    assert index("list.csv") == Changes(recaptioned=1, failed=2)
    before = hits()["scans/a.jpg"]
    shutil.copy("d.jpg", "scans/a.jpg")
    Path("scans/b.jpg").unlink()
    os.utime(odd, (0, 0))
    assert index("scans") == Changes(added=1, unchanged=1, removed=1)
    assert len(encoded) == 4
    assert captions() == {"scans/a.jpg": ("Quagga",), odd: ("caf\ufffd",)}
    assert hits()["scans/a.jpg"].score != before.score
    assert [path.name for path in Path().glob("index*")] == ["index"]


LEFT_BEHIND = {
    "nothing": lambda place: None,
    "an empty folder": Path.mkdir,
    "a marker": lambda place: write(place / "NOT-MOUNTED.txt", ""),
    "empty subfolders": lambda place: (place / "deep").mkdir(parents=True),
    "a dangling link": lambda place: place.symlink_to("nowhere"),
    "a loop": lambda place: place.symlink_to(place.name),
}


@pytest.mark.parametrize("left", LEFT_BEHIND)
@pytest.mark.parametrize("given", ["scans", "scans/share", "list.csv", "scans/share/list.csv"])
def test_pictures_out_of_reach_are_kept_until_they_return(index, paint, encoded, left, given):
    away = {"scans/share/b.jpg", "scans/share/deep/c.jpg"}
    paint("scans/a.jpg", *away)
    write("list.csv", "path,title", *(f"{path},Kept" for path in away))
    write("scans/share/list.csv", "path,title", "b.jpg,Kept", "deep/c.jpg,Kept")
    index(given)
    before, share = hits(), Path("scans/share")
    share.rename("offline")
    LEFT_BEHIND[left](share)
    for _ in range(2):
        changes = index(given)
        assert (changes.removed, changes.not_checked) == (0, 2)
        assert "not checked" in changes.problems[-1][1]
        assert (hits().keys(), unchecked()) == (before.keys(), away)
    share.unlink() if share.is_symlink() else shutil.rmtree(share, ignore_errors=True)
    Path("offline").rename(share)
    assert index(given) == Changes(unchanged=len(before))
    assert hits() == before and len(encoded) == len(before)


@pytest.mark.parametrize("refused", ["scans/private", "scans/private/b.jpg"])
def test_a_folder_or_file_that_may_not_be_read_is_kept(index, paint, monkeypatch, refused):
    paint("scans/a.jpg", "scans/private/b.jpg")
    index("scans")
    os.utime("scans/private/b.jpg", (0, 0))
    # Permissions do not bind root, who often runs the tests.
    for name in ("open",) if refused.endswith("jpg") else ("open", "stat", "iterdir"):

        def refusing(path, *arguments, allowed=getattr(Path, name), **options):  # noqa: B008
            if refused in str(path):
                raise PermissionError(errno.EACCES, "Permission denied")
            return allowed(path, *arguments, **options)

        monkeypatch.setattr(Path, name, refusing)
    changes = index("scans", remove_missing=True)
    assert (changes.removed, changes.unchanged) == (0, 1)
    assert "Permission denied" in changes.problems[0][1]
    assert unchecked() == {"scans/private/b.jpg"}


def test_pictures_beneath_a_mount_point_remove_nothing(index, paint):
    paint("share/local.jpg")
    index("share")
    Path("share").rename("beneath")
    paint("share/a.jpg", "share/b.jpg")
    assert index("share") == Changes(added=2, not_checked=1)
    Path("share").rename("offline")
    Path("beneath").rename("share")
    for _ in range(2):
        assert index("share") == Changes(unchanged=1, not_checked=2)


def test_pictures_saved_into_an_empty_mount_point_remove_nothing(index, paint):
    paint("share/a.jpg", "share/b.jpg")
    index("share")
    Path("share").rename("offline")
    paint("share/c.jpg")
    shutil.copytree("offline", "backup")
    assert index("share", "backup") == Changes(added=3, not_checked=2)
    assert index("share") == Changes(unchanged=1, not_checked=2)
    assert index("share", remove_missing=True) == Changes(unchanged=1, removed=2)


@pytest.mark.parametrize("given", ["scans", "list.csv"])
def test_pictures_behind_a_link_on_an_absent_share_are_kept(index, paint, given):
    paint("scans/a.jpg", "share/2020/b.jpg")
    Path("share/latest").symlink_to("2020")
    Path("scans/linked").symlink_to("../share/latest")
    write("list.csv", "path", "scans/a.jpg", "scans/linked/b.jpg")
    index(given)
    Path("share").rename("offline")
    assert index(given).removed == 0
    assert unchecked() == {"share/2020/b.jpg"}


@pytest.mark.parametrize("given", ["scans", "list.csv"])
def test_a_folder_replaced_by_a_link_is_not_indexed_twice(index, paint, given):
    paint("scans/a.jpg", "scans/sub/b.jpg")
    write("list.csv", "path,title", "scans/a.jpg,A", "scans/sub/b.jpg,B")
    index("scans", "list.csv")
    Path("scans/sub").rename("elsewhere")
    Path("scans/sub").symlink_to("../elsewhere")
    assert index(given).problems == []
    assert captions() == {"scans/a.jpg": ("A",), "elsewhere/b.jpg": ("B",)}


def test_the_command_reports_what_it_could_not_check(paint, small_model, capsys):
    paint("share/a.jpg")
    command = ["index", "share", "--out", "index", "--model", str(small_model)]
    assert main(command) == 0
    Path("share/a.jpg").unlink()
    assert main(command) == 1
    printed = capsys.readouterr()
    assert printed.out.endswith("0 indexed, 0 unchanged, 0 removed, 0 failed, 1 not checked\n")
    assert "share: 1 picture cannot be reached" in printed.err
    assert main(["search", "index", "--style", "dabs"]) == 0
    assert "a.jpg  (not checked)" in capsys.readouterr().out
    assert main([*command, "--remove-missing"]) == 0
    assert hits() == {}


def test_a_deleted_folder_is_removed_on_request(index, paint):
    paint("old/a.jpg", "scans/b.jpg")
    index("old", "scans")
    shutil.rmtree("old")
    assert "--remove-missing" in index("scans").notes[0]
    assert index("old", remove_missing=True) == Changes(removed=1)
    assert index("scans").notes == []


def test_a_name_that_changed_only_its_case_is_one_entry(index, paint):
    paint("a.jpg")
    index("a.jpg")
    with suppress(FileExistsError):  # Where case counts, a hard link makes both names open it.
        os.link("a.jpg", "A.jpg")
    index("A.jpg")
    assert list(hits()) == ["A.jpg"]


def test_a_path_without_pictures_is_refused(index, paint):
    paint("a.jpg")
    Path("empty").mkdir()
    for path in ("empty", "absent", "absent.csv"):
        with pytest.raises(DataError, match="no pictures"):
            index(path)
    assert not Path("index").exists()
    index("a.jpg")
    with pytest.raises(DataError, match="no pictures"):
        index("empty")


@pytest.mark.parametrize(
    ("old", "new", "given"),
    [
        ("scans/sub/b.jpg", "scans/sub/other.jpg", "scans"),
        ("scans/sub/b.jpg", "scans/b.jpg", "scans/b.jpg"),
        ("scans/sub", "scans/other", "scans"),
        ("scans", "other", "other"),
    ],
)
def test_a_moved_file_is_found_at_its_new_path_alone(index, paint, old, new, given):
    paint("scans/a.jpg", "scans/sub/b.jpg")
    write("list.csv", "path,title", "scans/sub/b.jpg,Quagga")
    index("scans", "list.csv")
    expected = {path.replace(old, new): caption for path, caption in captions().items()}
    Path(old).rename(new)
    assert index(given).problems == []
    assert captions() == expected


@pytest.mark.parametrize("given", ["scans", "list.csv", "scans/a.jpg"])
def test_a_deleted_file_stops_being_searchable(index, paint, given):
    paint("scans/a.jpg", "scans/b.jpg")
    write("list.csv", "path,title", "scans/a.jpg,", "scans/b.jpg,Quagga")
    index("list.csv")
    Path("scans/b.jpg").unlink()
    assert index(given) == Changes(unchanged=1, removed=1, failed=given == "list.csv")
    assert list(hits()) == ["scans/a.jpg"] and with_words("quagga") == 0


@pytest.mark.parametrize("length", [0, 10, 2000])
def test_a_damaged_file_is_not_searchable_until_it_is_repaired(index, paint, length):
    paint("scans/a.jpg", "scans/b.jpg")
    write("list.csv", "path,title", "scans/a.jpg,Quagga")
    index("scans", "list.csv")
    os.truncate("scans/a.jpg", length)
    assert index("scans") == Changes(unchanged=1, removed=1, failed=1)
    assert list(hits()) == ["scans/b.jpg"]
    paint("scans/a.jpg")
    assert index("scans") == Changes(added=1, unchanged=1)
    assert captions()["scans/a.jpg"] == ("Quagga",)


@pytest.mark.parametrize("error", [MemoryError, ZeroDivisionError])
def test_one_bad_picture_does_not_stop_the_run(index, paint, monkeypatch, error):
    paint("scans/b.jpg")
    Image.effect_noise((50, 50), 40).save("scans/a.png")
    os.mkfifo("pipe.jpg")
    scores = StyleModel.scores
    monkeypatch.setattr(
        StyleModel,
        "scores",
        lambda model, view: scores(model, view) if view.picture.whole.width > 50 else fail(),
    )

    def fail():
        raise error

    assert index("pipe.jpg", "scans") == Changes(added=1, failed=2)


def test_a_dropped_row_goes_unless_another_list_or_folder_gives_it(index, paint):
    paint("a.jpg", "b.jpg", "scans/c.jpg", "d.jpg")
    write("first.csv", "path,title,tags", "a.jpg,A,x", "b.jpg,Quagga,x", "scans/c.jpg,Quagga,x")
    write("second.csv", "path,tags", "b.jpg,y", "d.jpg,y")
    index("scans")
    index("first.csv", "second.csv")
    assert captions()["b.jpg"] == ("Quagga", "x", "y")
    write("first.csv", "path,title,tags")
    assert index("first.csv") == Changes(removed=1, recaptioned=2)
    assert captions() == {"b.jpg": ("b", "y"), "scans/c.jpg": ("c",), "d.jpg": ("d", "y")}
    assert with_words("quagga") == 0


@pytest.mark.parametrize("with_pictures", [False, True])
def test_a_moved_list_still_drops_its_rows(index, paint, with_pictures):
    paint("old/a.jpg", "old/b.jpg", "old/c.jpg")
    write("old/list.csv", "path,title", "a.jpg,A", "b.jpg,B", "c.jpg,C")
    index("old/list.csv")
    Path("old/list.csv").unlink()
    folder = Path("old").rename("new") if with_pictures else "old"
    write(f"{folder}/renamed.csv", "path", "a.jpg", "b.jpg")
    assert index(f"{folder}/renamed.csv").notes == []
    assert captions() == {f"{folder}/a.jpg": ("A",), f"{folder}/b.jpg": ("B",)}


def test_a_lost_list_is_not_replaced_by_a_few_of_its_rows(index, paint):
    paint("a.jpg", "b.jpg", "c.jpg")
    write("all.csv", "path", "a.jpg", "b.jpg", "c.jpg")
    index("all.csv")
    Path("all.csv").unlink()
    write("few.csv", "path", "a.jpg")
    changes = index("few.csv")
    assert changes == Changes(unchanged=1) and "all.csv" in changes.notes[0]
    with pytest.raises(DataError, match="Nothing is removed"):
        index("few.csv", "all.csv", remove_unlisted=True)
    assert index("few.csv", remove_unlisted=True) == Changes(unchanged=1, removed=2)


def test_a_list_changes_only_the_fields_that_it_has_columns_for(index, paint):
    paint("a.jpg")
    write("list.csv", "path,title,tags,artist", "a.jpg,Quagga,x;y,Monet")
    index("list.csv")
    for name in ("list.csv", "other.csv"):
        write(name, "path,Wording,Topics", "a.jpg,Okapi,z")
        changes = index(name)
        assert changes == Changes(unchanged=1) and "Wording" in changes.notes[0]
        assert captions() == {"a.jpg": ("Quagga", "x", "y", "Monet")}
    write("other.csv", "path,Titel,tags", "a.jpg,Okapi,z")
    assert index("other.csv") == Changes(recaptioned=1)
    assert captions() == {"a.jpg": ("Okapi", "z", "Monet")}
    assert (with_words("quagga"), with_words("okapi")) == (0, 1)


@pytest.fixture
def old_index(format_1, tmp_path):
    """A format-1 index whose entries point at the test's own pictures."""
    Path("pictures/dabs-large.jpg").unlink()
    with closing(apsw.Connection(str(format_1))) as database:
        for id, stored in database.execute("SELECT id, path FROM entries").fetchall():
            path = tmp_path / "pictures" / Path(os.fsdecode(stored)).name
            stamp = f"{path.stat().st_size} {path.stat().st_mtime_ns}"
            update = "UPDATE entries SET path = ?, stamp = ? WHERE id = ?"
            database.execute(update, (bytes(path), stamp, id))
    return format_1


def test_format_1_is_read_unchanged_and_upgraded_whole(index, old_index, encoded):
    content, before = old_index.read_bytes(), hits()
    assert list(Collection("index").duplicates()) == []
    assert old_index.read_bytes() == content
    assert index("pictures") == Changes(unchanged=3)
    # Each is looked at once, for a frame that 0.1.0 may have missed.
    assert hits() == before and len(encoded) == 3
    with reading(old_index) as database:
        assert database.pragma("user_version") == 2
        assert read_header(database).extraction == FORMAT_1


def test_an_index_of_the_earlier_built_in_model_goes_on_with_todays(index, paint):
    paint("scans/a.jpg", "scans/b.jpg", "share/c.jpg")
    update_index("index", ["scans", "share"])
    scores = {hit.path: hit.score for hit in Collection("index").search(style="cubism").results}
    with closing(apsw.Connection("index")) as database:
        write_header(database, replace(read_header(database), model_id=STYLES_OF_0_1_0))
    with pytest.raises(DataError, match="another style model"):
        index("scans")

    Path("share").rename("unmounted")
    changes = update_index("index", ["scans", "share"])
    assert (changes.added, changes.not_checked, changes.removed) == (2, 1, 0)
    assert "earlier model's style scores for 1 picture" in changes.notes[-1]
    Path("unmounted").rename("share")
    assert update_index("index", ["scans", "share"]) == Changes(added=1, unchanged=2)
    assert update_index("index", ["scans", "share"]) == Changes(unchanged=3)
    again = Collection("index").search(style="cubism").results
    assert {hit.path: hit.score for hit in again} == scores and len(scores) == 3


def test_a_picture_that_an_earlier_release_misread_is_encoded_again(index, old_index, encoded):
    with closing(apsw.Connection(str(old_index))) as database:
        database.execute("UPDATE thumbnails SET jpeg = (SELECT jpeg FROM thumbnails) WHERE id = 3")
    before = captions()
    assert index("pictures") == Changes(added=1, unchanged=2)
    assert index("pictures") == Changes(unchanged=3)
    assert len(encoded) == 3 and captions() == before
    assert Collection("index").thumbnail(3) != Collection("index").thumbnail(1)


def test_format_1_learns_where_its_entries_come_from(index, old_index):
    large, small, other = (
        f"pictures/{name}.jpg" for name in ("strokes-large", "strokes-small", "dabs-small")
    )
    write("list.csv", "path,Wording,tags", f"{large},Okapi,", f"{small},Okapi,gale")
    changes = index("list.csv")
    assert changes == Changes(recaptioned=2) and "1 picture from" in changes.notes[-1]
    assert captions() == {
        large: ("Rhône at night",),
        small: ("Mistral", "gale"),
        other: ("Pebbles", "shore"),
    }
    write("list.csv", "path", large)
    assert index("list.csv") == Changes(unchanged=1, removed=1)
    assert index("list.csv", remove_unlisted=True) == Changes(unchanged=1, removed=1)
    assert captions() == {large: ("Rhône at night",)}


def test_format_1_follows_deleted_moved_and_absent_files(index, old_index):
    Path("pictures").rename("offline")
    Path("pictures").mkdir()
    assert index("pictures") == Changes(not_checked=3)
    Path("offline").replace("pictures")
    Path("pictures/dabs-small.jpg").unlink()
    Path("pictures/strokes-small.jpg").rename("pictures/other.jpg")
    assert index("pictures") == Changes(added=1, unchanged=1, removed=2)
    assert captions()["pictures/other.jpg"] == ("Mistral", "wind")
