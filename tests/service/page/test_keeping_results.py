"""No result is lost, and nothing that is saved contradicts the screen."""

import re

import pytest
from playwright.sync_api import expect

from brushprint.images import Region
from scripts.live_service import wait_until
from tests.service.page.driving import (
    Held,
    button,
    choose,
    column,
    cut,
    expect_area,
    field,
    finished,
    give_key,
    names,
    open_work,
    region_in_form,
    saved_by,
    scored,
    type_region,
)
from tests.service.test_model_folder import publish

NO_STORAGE = """
    indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); };
    Object.defineProperty(window, "sessionStorage", { get: indexedDB.open });
"""
NO_ROOM_FOR_FILES = "navigator.storage && (navigator.storage.estimate = async () => ({ quota: 9 }))"


def wait_until_kept(page, count):
    """A reader takes a moment before she leaves; a test must wait for the browser's disk."""
    kept = """async () => {
        const { records } = await import("./page/shelf.js");
        return (await records.all()).filter(({ isCopied }) => isCopied).length;
    }"""
    wait_until(lambda: page.evaluate(kept) == count)


def test_the_work_outlasts_a_reload_and_a_visit_to_the_api(visit, plain, three):
    page = visit(plain)
    held = Held(page, "examine")
    choose(page, three)
    held.next().continue_()
    expect(page.locator("#progress")).to_contain_text("Examined 1 of 3")
    wait_until_kept(page, 3)
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    finished(page, 3)
    distances = column(page, "distance").all_inner_texts()
    assert all(distances)

    open_work(page, "plate 2.jpg")
    found = scored(page).text_content()
    with cut(page, "examine"):
        page.get_by_role("link", name="API").click()
        page.wait_for_url("**/docs*")
        page.go_back()
        expect(scored(page)).to_have_text(found)
        page.reload()
        expect(scored(page)).to_have_text(found)
        expect(page.locator("#easel .picture")).to_have_js_property("naturalWidth", 560)
    assert b"plate 2" in saved_by(page, "Save the report")


def test_a_removal_can_be_undone_reaches_other_tabs_and_leaves_nothing(visit, plain, three):
    page = visit(plain)
    choose(page, three)
    finished(page, 3)
    other = page.context.new_page()
    other.goto(plain.url)
    finished(other, 3)
    page.bring_to_front()
    button(page, "Remove").click()
    expect(page.locator("#welcome h2")).to_be_focused()
    button(page, "Undo").click()
    open_work(page, "plate 2.jpg")
    assert b"plate 2" in saved_by(page, "Save the report")
    button(page, "Remove").click()
    expect(page.locator("#notices")).to_contain_text("Removed plate 2.jpg")
    other.bring_to_front()
    expect(names(other)).to_have_text(["plate 1.jpg", "plate 10.jpg"])
    held = """async () => {
        const { records, files, previews } = await import("./page/shelf.js");
        const count = async (shelf) => (await shelf.all()).length;
        return Promise.all([records, files, previews].map(count));
    }"""
    wait_until(lambda: other.evaluate(held) == [2, 2, 2])


def test_a_browser_that_keeps_nothing_says_so_and_still_works(visit, plain, painting):
    page = visit(plain, script=NO_STORAGE)
    choose(page, {"field.jpg": painting})
    scored(page)
    expect(page.locator("#notices")).to_contain_text("cannot keep all your work")
    assert b"field" in saved_by(page, "Save the report")


def test_a_renamed_file_is_served_from_the_browsers_copy(visit, plain, painting, tmp_path):
    (file := tmp_path / "field.jpg").write_bytes(painting)
    page = visit(plain)
    page.locator("#files").set_input_files(file)
    scored(page)
    wait_until_kept(page, 1)
    file.rename(tmp_path / "meadow.jpg")
    assert b"field" in saved_by(page, "Save the report")


def test_a_file_too_large_to_copy_is_missed_by_name(visit, plain, painting, tmp_path):
    (file := tmp_path / "field.jpg").write_bytes(painting)
    page = visit(plain, script=NO_ROOM_FOR_FILES)
    page.locator("#files").set_input_files(file)
    found = scored(page).text_content()
    renamed = file.rename(tmp_path / "meadow.jpg")
    button(page, "Save the report").click()
    expect(page.locator("#notices")).to_contain_text("moved, renamed or changed")
    page.reload()
    expect(scored(page)).to_have_text(found)
    button(page, "Save the report").click()
    expect(page.locator("#notices")).to_contain_text("no copy of the file. Add it again")
    page.locator("#files").set_input_files(renamed.rename(file))
    assert b"field" in saved_by(page, "Save the report")
    expect(page.locator("#position")).to_have_text("1 of 1")


def test_an_area_that_fails_is_explained_at_the_form_and_the_result_stays(visit, plain, painting):
    page = visit(plain)
    choose(page, {"field.jpg": painting})
    found = scored(page).text_content()
    button(page, "Adjust the corners").click()

    def refused(region, words):
        type_region(page, *region)
        page.keyboard.press("Enter")
        expect(page.locator("#area-form").get_by_role("alert")).to_contain_text(words)
        expect(scored(page)).to_have_text(found)

    refused((0, 0, 100, 100), "100×100")
    refused((1360, 0, 100, 100), "560 pixels wide, so Left must be a whole number from 0 to 559")
    expect(field(page, "Left")).to_be_focused()
    refused((0, 48, 560, 448), "Height must be a whole number from 1 to 400")
    refused((0, "", 560, 448), "Top must be a whole number")
    with cut(page, "examine"):
        refused((10, 0, 550, 448), "could not be reached")
    button(page, "Cancel").click()
    expect(button(page, "Adjust the corners")).to_be_focused()
    expect(scored(page)).to_have_text(found)
    page.keyboard.press("Enter")
    assert region_in_form(page) == Region(0, 0, 560, 448)


def test_typed_values_outlast_a_result_and_another_picture(visit, plain, three):
    page = visit(plain)
    choose(page, three)
    finished(page, 3)
    open_work(page, "plate 1.jpg")
    button(page, "Adjust the corners").click()
    type_region(page, 20, 0, 500, 448)
    held = Held(page, "examine")
    page.evaluate(
        """async () => {
            const { examineAgain } = await import("./page/examiner.js");
            examineAgain((await import("./page/works.js")).inOrder()[0]);
        }"""
    )
    expect(page.locator("#findings progress")).to_be_visible()
    held.next().continue_()
    expect(page.locator("#findings progress")).to_be_hidden()
    expect(page.locator("#announcement")).to_contain_text("plate 1.jpg")
    page.unroute_all()
    expect(field(page, "Height")).to_be_focused()
    assert region_in_form(page) == Region(20, 0, 500, 448)

    page.locator("#findings").evaluate("(panel) => (panel.scrollTop = 9999)")
    button(page, "Next picture").click()
    expect(page.locator("#area-form")).to_be_hidden()
    expect(page.locator("#findings")).to_have_js_property("scrollTop", 0)
    expect(button(page, "Next picture")).to_be_focused()
    button(page, "Previous picture").click()
    button(page, "Score this area").click()
    query = "/v1/score?region=20,0,500,448"
    expect_area(page, plain.client.post(query, content=three["plate 1.jpg"]).json())


def test_a_network_cut_costs_a_batch_only_a_second_try(visit, plain, three):
    page = visit(plain)
    with cut(page, "examine"):
        choose(page, three)
        finished(page, 3)
    expect(column(page, "why")).to_have_text([re.compile("could not be reached")] * 3)
    button(page, "Try again").click()
    expect(column(page, "verdict")).to_have_text([re.compile("onsistent")] * 3)
    expect(page.locator("#overview h2")).to_be_focused()


def test_a_failed_save_is_told_after_she_has_moved_on(visit, plain, painting):
    page = visit(plain)
    choose(page, {"field.jpg": painting})
    scored(page)
    held = Held(page, "report")
    button(page, "Save the report").click()
    request = held.next()
    page.get_by_role("link", name="All pictures").click()
    finished(page, 1)
    request.abort()
    expect(page.get_by_role("alert")).to_contain_text("field.jpg: The service could not be reached")


@pytest.fixture(scope="module")
def changing(paper_service, tmp_path_factory):
    """A service, and a function that replaces its model `mine`, known by its threshold."""
    file = tmp_path_factory.mktemp("models") / "mine.brushprint"
    publish(file, 1.0)
    with paper_service("--models", file.parent, "--workers", 1) as service:

        def replace(threshold):
            publish(file, threshold)
            wait_until(
                lambda: service.client.get("/v1/models/mine").json()["threshold"] == threshold
            )

        yield service, replace


def use_model(page, name):
    page.locator("#model").click()
    button(page, f"Use {name}").click()


def test_a_report_is_of_the_model_on_screen_or_is_refused(visit, changing, painting):
    service, replace = changing
    replace(1000.0)
    page = visit(service)
    use_model(page, "mine")
    choose(page, {"field.jpg": painting})
    expect(scored(page)).to_contain_text("Consistent with")

    # The model is replaced after the page has last looked, so only the service can tell.
    held = Held(page, "report")
    button(page, "Save the report").click()
    request = held.next()
    replace(0.001)
    request.continue_()
    expect(page.get_by_role("alert")).to_contain_text("The model mine has been replaced")
    page.unroute_all()
    expect(scored(page)).to_contain_text("replaced since this verdict")
    expect(scored(page)).to_contain_text("Consistent with")

    button(page, "Examine again").click()
    expect(scored(page)).to_contain_text("Inconsistent with")
    expect(page.locator("#findings")).to_be_focused()
    assert b"Inconsistent" in saved_by(page, "Save the report")


def test_each_models_result_is_kept(visit, changing, painting):
    service, _ = changing
    page = visit(service)
    choose(page, {"field.jpg": painting})
    found = scored(page).text_content()
    use_model(page, "mine")
    expect(scored(page)).to_contain_text("Modelmine")
    button(page, "Adjust the corners").click()
    button(page, "Automatic").click()  # The area that both models have scored already.
    expect(page.locator("#area-form")).to_be_hidden()
    with cut(page, "examine"):
        use_model(page, "van-gogh-paper")
        expect(scored(page)).to_have_text(found)


def test_the_key_dialog_can_be_cancelled_once_for_a_whole_batch(visit, museum, three):
    page = visit(museum, started=False)
    button(page, "Cancel").click()
    expect(page.locator("#outage")).to_contain_text("needs a key")
    button(page, "Try again").click()
    give_key(page, "wrong")
    expect(page.get_by_text("That key was not accepted")).to_be_visible()
    give_key(page, "sesame")
    expect(page.locator("#welcome-model")).to_contain_text("Accepts")

    page.evaluate("sessionStorage.clear()")
    choose(page, three)
    expect(page.get_by_label("API key")).to_be_focused()
    page.keyboard.press("Escape")
    finished(page, 3)
    expect(column(page, "why")).to_have_text(["This service needs a key."] * 3)
    expect(page.locator("#key-dialog")).to_be_hidden()
