"""Linked Art and annotations."""

import csv
import json
from dataclasses import replace
from itertools import product

import pytest
from jsonschema import ValidationError

from brushprint.catalog import getty
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.subject import Subject
from brushprint.catalog.writers.annotations import annotation_page
from brushprint.catalog.writers.linked_art import human_made_object, visual_item
from brushprint.fetch.links import Canvas
from brushprint.images import Region

AAT = "http://vocab.getty.edu/aat/"
BASE = "https://museum.example/assessments"
SUBJECT = Subject("SK-A 3262/é", "<script>alert(1)</script>", "0042", "https://museum.example/1")
ASSESSMENT = Assessment(
    verdict="consistent",
    borderline=False,
    artist="van-gogh",
    distance=1.5,
    threshold=2.25,
    main_feature="fine strokes",
    model="van-gogh",
    model_id="ab" * 32,
    balanced_accuracy=0.612,
    sha256="cd" * 32,
    width=640,
    height=360,
    region=Region(64, 36, 320, 180),
    styles={"post-impressionism": 0.6, "our-own-style": 0.2},
)


@pytest.mark.parametrize(
    "changes", [{}, {"verdict": "inconsistent", "styles": {}}, {"artist": "Ann Other"}]
)
@pytest.mark.parametrize(
    "canvas", [None, Canvas("https://a.example/é 1%#x", 0, 0, 9, 9), Canvas("urn:x", 0, 0, 9, 9)]
)
def test_every_form_passes_its_schemas(validate, changes, canvas):
    arguments = (
        replace(SUBJECT, canvas=canvas, attributed_to="A & B"),
        replace(ASSESSMENT, **changes),
    )
    for form, base_uri in product((human_made_object, visual_item, annotation_page), (BASE, None)):
        if document := form(*arguments, base_uri):
            validate(document)


def test_the_schemas_do_catch_a_stray_key(validate):
    record = human_made_object(SUBJECT, ASSESSMENT, BASE)
    record["produced_by"]["attributed_by"][0]["distance"] = 1.5
    with pytest.raises(ValidationError):
        validate(record)


def test_the_assessment_is_machine_made_and_replaces_no_attribution():
    production = human_made_object(SUBJECT, ASSESSMENT, BASE)["produced_by"]
    assert production.keys() == {"type", "attributed_by"}
    (assignment,) = production["attributed_by"]
    assert assignment["technique"][0]["id"] == f"{AAT}300456842"
    assert assignment["classified_as"][0]["id"] == f"{AAT}300404272"
    assert assignment["assigned"][0]["carried_out_by"][0]["id"].endswith("ulan/500115588")
    assert "distance 1.5000, threshold 2.2500" in assignment["referred_to_by"][0]["content"]


def test_an_inconsistent_work_is_not_assigned_to_the_artist():
    record = json.dumps(
        human_made_object(SUBJECT, replace(ASSESSMENT, verdict="inconsistent"), BASE)
    )
    assert "inconsistent with the known works of Vincent van Gogh" in record
    assert "carried_out_by" not in record
    assert "Possibly By" not in record


@pytest.mark.parametrize("form", [human_made_object, annotation_page])
def test_borderline_is_stated(form):
    assert "not borderline" in json.dumps(form(SUBJECT, ASSESSMENT, BASE))
    near = json.dumps(form(SUBJECT, replace(ASSESSMENT, borderline=True), BASE))
    assert "borderline: too near the threshold" in near


@pytest.mark.parametrize("form", [human_made_object, annotation_page])
def test_the_models_accuracy_is_stated(form):
    assert "balanced accuracy is 61.2%" in json.dumps(form(SUBJECT, ASSESSMENT, BASE))


def test_style_sits_on_the_visual_item():
    record, item = (form(SUBJECT, ASSESSMENT, BASE) for form in (human_made_object, visual_item))
    assert record["shows"][0]["id"] == item["id"]
    assert "classified_as" not in record
    (term,) = item["classified_as"]
    assert (term["id"], term["classified_as"][0]["id"]) == (f"{AAT}300021508", f"{AAT}300015646")
    assert item["attributed_by"][0]["technique"][0]["id"] == f"{AAT}300456842"


def test_getty_ids_are_right(shared):
    with (shared / "museum" / "aat_styles.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            look_up = getty.style_term if row["vocabulary"] == "aat" else getty.person
            assert look_up(row["slug"])["id"] == row["uri"]


@pytest.mark.parametrize(
    ("box", "region"),
    [
        ((0, 0, 1920, 1080), "#xywh=192,108,960,540"),
        ((100, 50, 64, 72), "#xywh=106,57,32,36"),
        ((0, 0, 0, 0), ""),
    ],
)
def test_regions_are_in_canvas_units(box, region):
    subject = replace(SUBJECT, canvas=Canvas("https://museum.example/c", *box))
    targets = {item["target"] for item in annotation_page(subject, ASSESSMENT, BASE)["items"]}
    assert targets == {f"https://museum.example/c{region}"}


def test_annotations_assess_and_classify_and_never_paint():
    verdict, styles, _ = annotation_page(SUBJECT, ASSESSMENT, BASE)["items"]
    assert (verdict["motivation"], styles["motivation"]) == ("assessing", "classifying")
    assert verdict["body"]["format"] == "text/plain"
    assert verdict["creator"]["type"] == "Software"
    assert styles["body"][1]["source"] == f"{AAT}300021508"


def test_a_comment_repeats_it_all_for_viewers_and_keeps_text_as_text():
    subject = replace(SUBJECT, attributed_to="<i>Hals</i>")
    *_, comment = annotation_page(subject, ASSESSMENT, BASE)["items"]
    text, tag, _ = comment["body"]
    assert (comment["motivation"], text["format"]) == ("commenting", "text/html")
    assert "&lt;i&gt;Hals" in text["value"] and ASSESSMENT.statement in text["value"]
    assert tag["purpose"] == "tagging" and tag["value"].startswith("post-impressionism")
