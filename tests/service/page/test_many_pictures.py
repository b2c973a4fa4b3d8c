"""The overview: bringing many pictures, sorting them, and saving what was found."""

import base64
import io
import re
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.encoded import saved
from tests.pictures import painting as paint
from tests.service.page.driving import (
    Held,
    button,
    choose,
    chromium_only,
    column,
    downloaded,
    finished,
    names,
    open_work,
    saved_by,
    scored,
)

pytestmark = pytest.mark.filterwarnings("ignore:Workbook contains no default style")


def sheet_rows(page):
    sheet = openpyxl.load_workbook(io.BytesIO(saved_by(page, "Save a spreadsheet"))).active
    headings, *rows = sheet.iter_rows()
    assert {cell.data_type for row in rows for cell in row} <= {"s", "n"}
    return [{a.value: b.value for a, b in zip(headings, row, strict=True)} for row in rows]


def test_the_overview_counts_explains_sorts_and_filters(visit, plain, painting, three):
    scores = {n: plain.client.post("/v1/score", content=f).json() for n, f in three.items()}
    long_name = (
        "Forêt de Fontainebleau, Krøyer, condition photograph in raking light, recto, cut.jpg"
    )
    page = visit(plain)
    held = Held(page, "examine")
    choose(page, {**three, long_name: painting[:9000]})
    for done in range(4):
        expect(page.locator("#progress")).to_contain_text(f"Examined {done} of 4")
        held.next().continue_()
    finished(page, 4)
    expect(names(page)).to_have_text([long_name, *three])
    verdicts = [re.compile(score["verdict"].capitalize()) for score in scores.values()]
    expect(column(page, "verdict")).to_have_text(["Not assessed", *verdicts])
    reasons = [re.compile(words) for words in ("damaged", *["the artist"] * 3)]
    expect(column(page, "why")).to_have_text(reasons)

    nearest_first = sorted(three, key=lambda name: scores[name]["distance"])
    for order in (nearest_first, nearest_first[::-1]):
        button(page, "Distance").click()
        expect(names(page)).to_have_text([*order, long_name])
    open_work(page, order[0])
    button(page, "Next picture").click()
    expect(page.locator("#work h2")).to_have_text(order[1])
    page.go_back()
    expect(page.get_by_role("link", name=order[1])).to_be_focused()

    button(page, "Not assessed 1").click()
    expect(names(page)).to_have_text([long_name])
    button(page, "All 4").click()
    for words in ("FORET", "kroyer"):
        page.get_by_label("Find by name").fill(words)
        expect(names(page)).to_have_text([long_name])


def test_the_spreadsheet_and_the_reports_hold_what_is_on_screen(visit, plain, painting, markup):
    files = {"=1+1": painting, f"{markup}.jpg": painting, "a.jpg": painting, "A.tif": painting}
    score = plain.client.post("/v1/score", content=painting).json()
    page = visit(plain)
    choose(page, {**files, "cut.jpg": painting[:9000]})
    finished(page, 5)

    rows = {row["File"]: row for row in sheet_rows(page)}
    assert set(rows) == {*files, "cut.jpg"}
    assert rows["=1+1"]["Verdict"].lower() == score["verdict"]
    assert rows["=1+1"]["Distance"] == pytest.approx(score["distance"])
    assert rows["=1+1"]["Model id"] == score["model"]["id"]
    assert score["cautions"][0]["text"] in rows["=1+1"]["Cautions"]
    assert "damaged" in rows["cut.jpg"]["Reason"]

    with zipfile.ZipFile(io.BytesIO(saved_by(page, "Save the reports"))) as archive:
        *reports, failures = archive.namelist()
        assert len({name.lower() for name in reports}) == 4
        assert not set("<>") & set("".join(reports))
        assert all(score["image"]["sha256"].encode() in archive.read(name) for name in reports)
        assert archive.read(failures).startswith(b"cut.jpg: The picture is damaged")
    expect(page.locator("#notices")).to_contain_text("1 of 5 reports could not be saved")

    page.get_by_label("Select a.jpg").check()
    assert [row["File"] for row in sheet_rows(page)] == ["a.jpg"]


def test_a_sheet_large_enough_to_need_a_worker_is_saved(visit, plain):
    page = visit(plain)
    save = """async () => {
        const { saveSpreadsheet } = await import("./page/spreadsheet.js");
        const blank = { findings: {}, refusals: {} };
        const work = (_, number) => ({ ...blank, name: `${number}`.padEnd(250, "x") });
        await saveSpreadsheet(Array.from({ length: 1000 }, work));
    }"""
    workbook = downloaded(page, lambda: page.evaluate(save))
    assert openpyxl.load_workbook(io.BytesIO(workbook)).active.max_row == 1001


@chromium_only
@pytest.mark.parametrize("how", ["drop", "choose"])
def test_a_folder_gives_its_pictures_at_any_depth(visit, plain, painting, tmp_path, how):
    folder = tmp_path / "loan"
    notes = [
        f"notes/{number}.txt" for number in range(120)
    ]  # More than one read of a folder gives.
    litter = [".DS_Store", "._recto.jpg", "@eaDir/thumb.jpg"]
    for name in ("recto.jpg", "notes/verso.JPG", *notes, *litter):
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(painting if name.lower().endswith("jpg") else b"?")
    page = visit(plain)
    if how == "choose":
        page.locator("#folder").set_input_files(folder)
    else:
        browser = page.context.new_cdp_session(page)
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            browser.send("Input.dispatchDragEvent", {"type": step, "x": 99, "y": 99, "data": data})
    finished(page, 2)
    expect(column(page, "name")).to_have_text(["verso.JPGloan/notes", "recto.jpgloan"])
    expect(column(page, "verdict")).to_have_text([re.compile("onsistent")] * 2)
    expect(page.locator("#notices")).to_contain_text("Left out 120 files")


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_dropping_and_pasting(visit, plain, painting, event):
    page = visit(plain)
    expect(page.locator("#welcome h2")).to_contain_text("known works of van Gogh")
    page.evaluate(
        """([type, encoded]) => {
            const data = new DataTransfer();
            const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
            data.items.add(new File([bytes], "brought.jpg"));
            const carrying = { dataTransfer: data, clipboardData: data };
            document.dispatchEvent(Object.assign(new Event(type), carrying));
        }""",
        [event, base64.b64encode(painting).decode()],
    )
    scored(page)
    expect(page.locator("#work h2")).to_have_text("brought.jpg")


def test_a_refused_picture_is_shown_and_explained_and_can_be_marked(visit, plain):
    page = visit(plain)
    choose(page, {"tiny.tif": saved(paint(size=(40, 30)), "TIFF")})
    expect(page.locator("#findings")).to_contain_text("40×30")
    expect(page.locator("#easel .picture")).to_have_js_property("naturalWidth", 40)
    button(page, "Adjust the corners").click()
    expect(page.get_by_label("Width")).to_have_value("40")


@chromium_only
def test_a_slow_upload_shows_its_progress(visit, plain, painting):
    page = visit(plain)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 300_000}
    network.send("Network.emulateNetworkConditions", slow)
    choose(page, {"slow.jpg": painting + bytes(1_000_000)})
    expect(page.locator("#findings")).to_have_text(re.compile(r"Uploading, [1-9]\d?%"))
