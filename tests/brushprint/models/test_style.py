import csv
import io
import json

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from brushprint.cli import main
from brushprint.errors import DataError
from brushprint.features.encoder import text
from brushprint.files import sha256_of
from brushprint.models.loading import load_style
from brushprint.models.style.names import find_style

AGGREGATES = {"animals": {"cat"}, "vehicles": {"car", "bus", "train"}, "people": {"person"}}
DECORATED = {"4d2a8107", "33afb0f0", "bc103ca8"}
"""Photographs that are filled by graffiti, a painted bus, and printed packaging."""


@pytest.fixture(scope="module")
def model():
    return load_style()


@pytest.fixture(scope="module")
def photos(shared):
    with (shared / "photos" / "manifest.csv").open() as file:
        rows = list(csv.DictReader(file))
    return {shared / "photos" / row["path"]: set(row["objects"].split(";")) for row in rows}


def by_name(confidences):
    return {each.name: each.score for each in confidences}


def untrained_on(model, folder, count):
    paths = sorted(folder.glob("*.jpg"), reverse=True)
    new = [path for path in paths if sha256_of(path) not in model.known_works.digests][:count]
    assert len(new) == count
    return new


def test_it_lists_every_vocabulary_without_the_text_tower(model, shared, monkeypatch):
    monkeypatch.setattr(text, "_text_encoder", None)
    result = model.score(shared / "originals" / "monet-2421c1c0.jpg")
    assert set(by_name(result.styles)) == {each.name for each in (shared / "styles").glob("*/")}
    assert result.styles[0].name == "impressionism"
    assert sum(by_name(result.styles).values()) == pytest.approx(result.artwork, abs=1e-4)
    assert (len(result.untrained.flickr), len(result.untrained.ava)) == (20, 14)


def test_van_goghs_it_was_not_trained_on_are_post_impressionist_at_any_size(model, shared):
    unseen = untrained_on(model, shared / "paintings" / "van-gogh", 24)
    pictures = [Image.open(path) for path in unseen]
    for sources in (pictures, [ImageOps.contain(picture, (160, 160)) for picture in pictures]):
        scores = [by_name(model.score(source).styles) for source in sources]
        assert (
            max(scores[0], key=lambda name: sum(each[name] for each in scores))
            == "post-impressionism"
        )


def test_the_card_meets_its_targets_and_names_only_encoder_channels(model):
    figures = model.card.validation
    assert figures["mean_ap"] >= 0.44 and figures["well_stocked"]["mean_ap"] >= 0.80
    assert set(model.card.channels) <= {
        "embedding",
        "layer-9",
        "layer-12",
        "meta-classes",
        "content",
    }


def test_works_it_was_not_trained_on_get_their_style(model, shared):
    folders = {
        "paintings/monet": "impressionism",
        "paintings/cezanne": "post-impressionism",
        "paintings/matisse": "fauvism",
        "more/raphael": "high-renaissance",
    }
    right = [
        style in [each.name for each in model.score(path).styles[:2]]
        for folder, style in folders.items()
        for path in untrained_on(model, shared / folder, 3)
    ]
    assert sum(right) >= 9


@pytest.mark.parametrize("count", [24, pytest.param(300, marks=pytest.mark.slow)])
def test_photographs_have_content_and_no_movement(model, photos, count):
    results = {path: model.score(path) for path in list(photos)[:count]}
    for path, result in results.items():
        assert result.styles[0].score < (0.5 if path.stem in DECORATED else 0.1)
    for name, floor in (("animals", 0.9), ("vehicles", 0.95), ("people", 0.75)):
        scores = np.array([[by_name(result.content)[name]] for result in results.values()])
        shown = np.array([bool(photos[path] & AGGREGATES[name]) for path in results])
        hits = shown[np.argsort(-scores[:, 0])]
        precision = np.mean((hits.cumsum() / np.arange(1, count + 1))[hits])
        print(f"{name}: AP {precision:.3f}")
        assert precision > floor


def grainy(picture):
    noise = np.random.default_rng(0).normal(0, 25, (picture.height, picture.width, 1))
    return (np.array(picture) + noise).clip(0, 255).astype(np.uint8)


EFFECTS = {
    "negative-image": ImageOps.invert,
    "duotones": lambda picture: ImageOps.colorize(picture.convert("L"), "navy", "orange"),
    "soft-focus": lambda picture: picture.filter(ImageFilter.GaussianBlur(3)),
    "image-grain": grainy,
    "hazy": lambda picture: Image.blend(picture, Image.new("RGB", picture.size, "#d7dade"), 0.6),
}


def test_an_effect_raises_its_untrained_style(model, photos):
    def untrained(picture):
        found = model.score(picture).untrained
        return by_name(found.flickr + found.ava)

    pictures = [Image.open(path).convert("RGB") for path in list(photos)[20:24]]
    before = [untrained(picture) for picture in pictures]
    for name, effect in EFFECTS.items():
        pairs = zip(pictures, before, strict=True)
        assert sum(untrained(effect(picture))[name] > old[name] for picture, old in pairs) >= 3


@pytest.mark.parametrize(
    ("typed", "style"),
    [
        ("Post Impressionism", "post-impressionism"),
        ("NAÏVE_ART", "naive-art"),
        ("Impressionist", "impressionism"),
        ("Colour Field Painting", "color-field-painting"),
        ("Mannerism (Late Renaissance)", "mannerism"),
        ("Film Noir", "noir"),
        ("Romantic", "romantic"),
    ],
)
def test_names_match_as_people_type_them(model, typed, style):
    card = model.card
    assert find_style(typed, card.styles + card.untrained_styles, card.aliases) == style


def test_a_misspelt_name_gets_a_suggestion(model):
    with pytest.raises(DataError, match="Did you mean baroque"):
        find_style("barok", model.card.styles, {})


def test_the_command_prints_every_format_and_goes_on_past_a_bad_file(shared, tmp_path, capsys):
    (tmp_path / "bad.jpg").write_text("no picture")
    paths = [str(tmp_path / "bad.jpg"), str(min((shared / "styles" / "ukiyo-e").glob("*.jpg")))]

    def printed(format):
        assert main(["style", *paths, "--format", format]) == 1
        return capsys.readouterr().out

    bad, good = map(json.loads, printed("jsonl").splitlines())
    assert "error" in bad and good["styles"][0]["name"] == "ukiyo-e"
    row = list(csv.DictReader(io.StringIO(printed("csv"))))[1]
    assert float(row["ukiyo-e"]) == pytest.approx(good["styles"][0]["score"], abs=1e-5)
    assert "ukiyo-e" in printed("table")
    assert main(["style", paths[1]]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 3 + 27 + 20 + 14
