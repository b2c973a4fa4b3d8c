"""The built-in model's known works, evidence and details, on real pictures."""

import csv

import numpy as np
import pytest
from markupsafe import escape
from PIL import Image

import brushprint
from brushprint import Region
from brushprint.features.view import view_of
from brushprint.pages import percent
from brushprint.pages.object_report import render_report
from model_training.fusion.copies import archive_copy, cropped, recompressed, rescaled
from tests.pictures import painting


@pytest.fixture(scope="module")
def model():
    return brushprint.load("van-gogh")


@pytest.fixture(scope="module")
def rephotographed(shared):
    """The first picture of `more/` with the given cells, as a file that training never saw."""

    def find(**cells):
        with (shared / "more/manifest.csv").open(encoding="utf-8") as file:
            row = next(row for row in csv.DictReader(file) if cells.items() <= row.items())
        image = Image.open(shared / "more" / row["path"]).convert("RGB")
        return recompressed(rescaled(cropped(image, (0.02, 0.01, 0.03, 0.02)), 1.3), 90)

    return find


def codes(score):
    return [caution.code for caution in score.cautions]


def test_a_famous_work_is_accepted_and_named_as_no_independent_test(model, rephotographed):
    score = model.score(rephotographed(catalogue="F612 JH1731"))
    known = score.known_work
    assert (score.verdict, known.relation, known.kind) == ("consistent", "same_object", "own_works")
    assert ("Starry Night" in known.title, known.year) == (True, 1889)
    assert score.nearest[0].catalogue == known.catalogue == "F612 JH1731"
    assert len({work.catalogue or place for place, work in enumerate(score.nearest)}) == 5
    assert "another photograph of this object" in score.cautions[0].text


def test_a_known_imitation_is_called_one(model, rephotographed):
    score = model.score(rephotographed(group="wacker"))
    assert (score.known_work.relation, score.known_work.kind) == ("same_object", "imitations")
    assert "known_imitation" in codes(score)


def test_a_copy_by_another_hand_is_not_the_same_object(model, shared):
    scores = [model.score(path) for path in sorted((shared / "replicas/replica").iterdir())[:4]]
    assert not [it for it in scores if it.known_work and it.known_work.relation == "same_object"]


def test_the_evidence_is_stronger_against_painters_than_against_forgers(model, shared):
    score = model.score(shared / "originals/van-gogh-ff85e486.jpg")
    ratios = {kind: each.likelihood_ratio for kind, each in score.evidence.items()}
    assert ratios["other_painters"] > 20 and ratios["hand_made_imitations"] <= 10
    assert "machine_made_imitations" in ratios and "weak_against_forgers" in codes(score)
    monet = model.score(shared / "originals/monet-2421c1c0.jpg")
    assert monet.evidence["other_painters"].interval[1] < 1


def test_a_detail_is_judged_by_the_rates_of_details(model, shared):
    path = shared / "originals/van-gogh-ff85e486.jpg"
    width, height = Image.open(path).size
    view = view_of(path, Region(width // 4, height // 4, width // 2, height // 2))
    score, own = model.score(view), model.card.detail_rates["own_works"]
    assert score.verdict == "consistent" and own != model.card.rates["own_works"]
    assert (
        f"rejected {1 - own.rate:.0%} of the artist's"
        in score.cautions[codes(score).index("detail")].text
    )
    assert f"{own.total - own.accepted} of {own.total}" in render_report(model, view, score, "")


def test_most_archive_prints_keep_their_verdict_and_all_get_a_caution(model, shared):
    def accepted(painter, count):
        paths = sorted((shared / "paintings" / painter).iterdir())[:count]
        works = [np.asarray(Image.open(path).convert("RGB")) for path in paths]
        scores = [
            model.score(archive_copy(it, np.random.default_rng(n))) for n, it in enumerate(works)
        ]
        assert all("monochrome" in codes(score) for score in scores)
        return sum(score.verdict == "consistent" for score in scores)

    assert accepted("van-gogh", 8) >= 6 and accepted("monet", 4) == 0
    assert "monochrome" not in codes(model.score(painting(0)))


def test_there_is_no_cliff_at_the_working_size(model, shared):
    image = Image.open(shared / "originals/van-gogh-d7e93c11.jpg")
    copies = [rescaled(image, side / min(image.size)) for side in (447, 448, 449, 1200)]
    assert np.ptp([model.score(copy).distance for copy in copies]) < 0.3


def test_a_new_picture_is_no_known_work_and_the_report_follows_a_prior(model):
    view = view_of(painting(0))
    score = model.score(view)
    assert score.known_work is None and len(score.nearest) == 5
    assert not model.known_works.thumbnails
    ratio = score.evidence["other_painters"].likelihood_ratio
    assert escape(f"{percent(ratio / (1 + ratio))} (") in render_report(
        model, view, score, "", prior=0.5
    )
