"""The viewer: corners, the heat map, zoom and comparison, by mouse, keyboard and touch."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from brushprint.images.corners import Corners
from tests.encoded import saved
from tests.pictures import painting as paint
from tests.pictures import painting_jpeg
from tests.service.page.driving import (
    button,
    choose,
    chromium_only,
    downloaded,
    expect_area,
    finished,
    open_work,
    region_in_form,
    saved_by,
    scored,
)

FRAMES = "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }"


def stage_box(page, within="#easel"):
    page.evaluate(FRAMES)
    return page.locator(f"{within} .stage").bounding_box()


def drag_corner(page, name, to, size):
    """To a point in the file's pixels."""
    stage, handle = stage_box(page), page.get_by_role("button", name=name).bounding_box()
    scale = stage["width"] / size[0]
    page.mouse.move(handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2)
    page.mouse.down()
    page.mouse.move(stage["x"] + to[0] * scale, stage["y"] + to[1] * scale)
    page.mouse.up()


def outlined(page):
    points = page.locator("#easel polygon").get_attribute("points")
    return Corners.parse(points.replace(" ", ","))


def test_dragged_corners_are_scored_and_the_heat_map_lies_in_perspective(visit, plain):
    size, wanted = (800, 640), Corners.parse("40,90,760,20,700,620,90,560")
    picture = painting_jpeg(size=size)
    page = visit(plain)
    choose(page, {"aslant.jpg": picture})
    scored(page)
    button(page, "Adjust the corners").click()
    drag_corner(page, "Top left", (600, 500), size)
    button(page, "Score this area").click()
    expect(page.get_by_role("alert")).to_contain_text("crosses itself or bends inward")
    corner_names = ("Top left", "Top right", "Bottom right", "Bottom left")
    for name, point in zip(corner_names, wanted.points, strict=True):
        drag_corner(page, name, point, size)
    corners = outlined(page)
    assert corners.array == pytest.approx(wanted.array, abs=4)
    button(page, "Score this area").click()
    score = plain.client.post(f"/v1/score?corners={corners}", content=picture).json()
    expect_area(page, score)
    expect(page.locator("#area-form")).to_be_hidden()
    assert outlined(page).as_json() == score["corners"]
    assert f"{score['distance']:.2f}".encode() in saved_by(page, "Save the report")

    for name in ("Heat map", "Zoom in"):
        button(page, name).click()
        page.evaluate(FRAMES)
        shown = page.locator("#easel .heat").evaluate(
            """(heat) => {
                const { width, height } = heat.parentElement.getBoundingClientRect();
                const matrix = new DOMMatrix(heat.style.transform);
                return [[0, 0], [width, 0], [width, height], [0, height]]
                    .map(([x, y]) => matrix.transformPoint({ x, y }))
                    .map(({ x, y, w }) => [x / w / width, y / w / height]);
            }"""
        )
        assert np.multiply(shown, size) == pytest.approx(corners.array, abs=1)

    button(page, "Adjust the corners").click()
    assert outlined(page) == corners
    button(page, "Automatic").click()
    expect_area(page, plain.client.post("/v1/score", content=picture).json())


def test_real_pixels_show_lines_that_the_preview_cannot_hold(visit, plain):
    pixels = np.array(paint().resize((4400, 900)))
    pixels[:, 3900::2], pixels[:, 3901::2] = 0, 255
    page = visit(plain, viewport={"width": 1280, "height": 720})
    choose(page, {"master.tif": saved(Image.fromarray(pixels), "TIFF")})
    scored(page)
    button(page, "Real pixels").click()
    assert stage_box(page)["width"] == 4400
    page.locator("#easel .viewport").evaluate("(viewport) => (viewport.scrollLeft = 9999)")
    expect(page.locator("#easel .close-up img")).to_have_count(2)
    shown = page.locator("#easel .stage").evaluate(
        """async (stage) => {
            const row = new OffscreenCanvas(4400, 1).getContext("2d");
            for (const tile of stage.querySelectorAll(".close-up img")) {
                await tile.decode();
                row.drawImage(tile, tile.offsetLeft, tile.offsetTop, tile.width, tile.height);
            }
            return [...row.getImageData(3920, 0, 480, 1).data.filter((_, at) => at % 4 === 1)];
        }"""
    )
    assert shown == pytest.approx(pixels[0, 3920:, 1].tolist(), abs=20)


def test_two_works_are_compared_and_move_together(visit, plain, three):
    scores = [plain.client.post("/v1/score", content=file).json() for file in three.values()]
    page = visit(plain)
    choose(page, three)
    finished(page, 3)
    for name in ("plate 1.jpg", "plate 10.jpg"):
        page.get_by_label(f"Select {name}").check()
    button(page, "Compare two").click()
    distances = page.locator("#differences tr", has_text="Distance").get_by_role("cell")
    expect(distances).to_contain_text([f"{scores[n]['distance']:.2f}" for n in (0, 2)])

    left, right = "#pair > :first-child", "#pair > :last-child"
    fitted = stage_box(page, right)["width"]
    for key in "++++":
        page.locator(f"{left} .viewport").press(key)
    page.locator(f"{left} .viewport").evaluate("(viewport) => viewport.scrollTo(100, 50)")
    assert stage_box(page, right)["width"] == pytest.approx(4 * fitted, abs=2)
    scroll = page.locator(f"{right} .viewport").evaluate("(it) => [it.scrollLeft, it.scrollTop]")
    assert scroll == pytest.approx([100, 50], abs=2)

    page.get_by_label("Second picture").select_option(label="plate 2.jpg")
    expect(distances).to_contain_text([f"{scores[n]['distance']:.2f}" for n in (0, 1)])


def test_everything_works_by_keyboard(visit, plain):
    picture = painting_jpeg(size=(700, 560))
    page = visit(plain)

    def reach(name):
        for key in ["Tab"] * 25 + ["Shift+Tab"] * 40:
            if button(page, name).and_(page.locator(":focus")).count():
                return
            page.keyboard.press(key)
        raise AssertionError(f"The Tab key does not reach {name}")

    def press(name):
        reach(name)
        page.keyboard.press("Enter")

    choose(page, {"field.jpg": picture})
    scored(page)
    expect(page.locator("#work h2")).to_be_focused()
    press("Heat map")
    expect(page.locator("#easel .heat")).to_be_visible()
    press("Adjust the corners")
    reach("Top left corner. The arrow keys move it.")
    for key in ("Shift+ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    corners = outlined(page)
    assert corners.points[0][0] > corners.points[0][1] > 0
    press("Score this area")
    expect_area(page, plain.client.post(f"/v1/score?corners={corners}", content=picture).json())
    expect(button(page, "Adjust the corners")).to_be_focused()
    assert b"field" in downloaded(page, lambda: press("Save the report"))
    expect(button(page, "Save the report")).to_be_focused()
    press("Remove")
    expect(page.locator("#welcome h2")).to_be_focused()


@chromium_only
def test_every_screen_fits_a_phone_and_takes_fingers(visit, plain, painting):
    page = visit(plain, viewport={"width": 340, "height": 740}, is_mobile=True, has_touch=True)
    screen, name = page.context.new_cdp_session(page), "a_very_long_name_" * 8

    def fits(shown):
        expect(page.locator(shown)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 340

    def touch(*positions):
        for step, points in (("Start", positions[0]), *(("Move", each) for each in positions[1:])):
            fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": fingers}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    fits("#welcome")
    choose(page, {name: painting, "other.jpg": painting})
    finished(page, 2)
    fits("#overview")
    open_work(page, name)
    fits("#findings .verdict")
    button(page, "Adjust the corners").tap()
    page.get_by_label("Keep it rectangular").tap()
    fits("#area-form")
    page.locator("#easel .viewport").scroll_into_view_if_needed()
    box = stage_box(page)
    touch([(box["x"], box["y"])], [(box["x"] + box["width"] / 10, box["y"] - 30)])
    page.evaluate(FRAMES)
    region = region_in_form(page)
    assert region.x == pytest.approx(56, abs=3)
    assert outlined(page) == Corners.of(region)
    assert (region.y, region.right, region.bottom) == (0, 560, 448)

    button(page, "Cancel").tap()
    page.locator("#easel .viewport").scroll_into_view_if_needed()
    y = stage_box(page)["y"] + 100
    touch([(140, y), (200, y)], [(110, y), (230, y)])
    assert stage_box(page)["width"] == pytest.approx(2 * box["width"], rel=0.05)
    button(page, "Compare").tap()
    fits("#differences")
