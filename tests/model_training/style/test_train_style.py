import zlib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from brushprint.arrays import unit_rows
from brushprint.cli import main
from brushprint.errors import DataError
from brushprint.models.loading import load_style
from brushprint.models.style.scorers import CODE, PROMPTS, Prompts
from brushprint.pages import render
from model_training.style import prompts
from model_training.style.experiment import BY_CONTENT, LATE_FUSION, SHIPPED, Setup, evaluate, fit
from model_training.style.known_works import can_model_artists, fit_artists, fit_coder
from model_training.style.labels import Labelled, gather_labels
from model_training.style.metrics import Ranking
from model_training.style.splitting import given_parts, rotated_splits
from model_training.works import Work
from tests.chromium import chromium
from tests.phone import assert_fits_a_phone


@pytest.fixture(autouse=True)
def meaningless_prompts(monkeypatch):
    """The real ones take half a minute to embed, and the built-in model's tests cover them."""

    def embedded(texts):
        randoms = [np.random.default_rng(zlib.crc32(text.encode())) for text in texts]
        return unit_rows(np.array([random.standard_normal(768, np.float32) for random in randoms]))

    monkeypatch.setattr(prompts, "embedded", embedded)


def noise(labels, groups):
    """Channels that say nothing of the style, though they do tell the groups apart."""
    random = np.random.default_rng(0)

    def channel(width):
        by_group = random.standard_normal((groups.max() + 1, width), np.float32)[groups]
        return unit_rows(by_group + random.standard_normal((len(groups), width), np.float32))

    widths = {"embedding": 768, "layer-9": 16, "layer-12": 16, "content": 4}
    data = Labelled(["a", "b"], labels, groups, {name: channel(n) for name, n in widths.items()})
    data.channels[CODE] = fit_coder(data, np.arange(len(groups))).codes(data.channels)
    return data


def mean_aps(data, channels):
    setup = Setup(data, prompts.style_prompts(data.styles), None, 0)
    split = rotated_splits(data, data.groups, 0)[0]
    found = evaluate(setup, split, fit(setup, split, channels)).alone
    return {name: Ranking(scores, data.labels[split.test]).mean() for name, scores in found.items()}


def test_splits_are_60_20_20_by_group_and_test_each_picture_once():
    groups = np.arange(200) // 4
    splits = rotated_splits(noise(np.eye(2, dtype=bool)[groups % 2], groups), groups, 0)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(200))
    for split in splits:
        parts = (split.training, split.validation, split.test)
        assert [len(part) for part in parts] == [120, 40, 40]
        assert sum(len(set(groups[part])) for part in parts) == 50


def test_roughly_labelled_pictures_are_never_tested():
    rows = np.arange(100)
    data = replace(noise(np.eye(2, dtype=bool)[rows % 2], rows), untested=30)
    splits = rotated_splits(data, rows, 0)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(70))
    assert all(split.training.max() >= 70 for split in splits)


def test_knowing_the_artists_gains_nothing_on_new_ones():
    groups = np.arange(600) // 3
    assert mean_aps(noise(np.eye(2, dtype=bool)[groups % 2], groups), ["layer-9"])[SHIPPED] < 0.7


def test_the_prompts_that_name_a_group_are_found():
    styles = ["baroque", "romanticism"]
    texts = [text for style in styles for text in prompts.style_texts(style)]
    named = prompts.painters_named(styles, {"william-turner": 4, "rubens": 7, "peter-blake": 9})
    assert [(texts[row], group) for row, group in named] == [
        ("a painting by Peter Paul Rubens", 7),
        ("a painting by J. M. W. Turner", 4),
    ]


def test_a_painter_whom_the_prompts_spell_out_is_not_taken_for_a_namesake():
    styles = ["art-nouveau", "high-renaissance"]
    texts = [text for style in styles for text in prompts.style_texts(style)]
    named = prompts.painters_named(styles, {"raphael": 0})
    assert [texts[row] for row, _ in named] == ["a painting by Raphael"]


def test_the_prompts_gain_nothing_from_naming_a_tested_painter():
    """Each painter's works look just like the text that names him, and like nothing else."""
    groups = np.arange(400) // 10
    data = noise(np.eye(2, dtype=bool)[groups // 20], groups)
    names = unit_rows(np.random.default_rng(1).standard_normal((42, 768), np.float32))
    rows = np.r_[1:21, 22:42]  # Each style's first text names nobody.
    data.channels["embedding"][:] = names[rows][groups]
    texts = Prompts(30 * names, np.zeros(42, np.float32), np.array([0, 21]))

    def mean_ap(named):
        setup, found = Setup(data, texts, None, 0, named), []
        for split in rotated_splits(data, groups, 0):
            scores = evaluate(setup, split, fit(setup, split, ["layer-9"])).alone[PROMPTS]
            found.append(Ranking(scores, data.labels[split.test]).mean())
        return np.mean(found)

    assert mean_ap([]) > 0.99
    assert mean_ap([(row, group) for group, row in enumerate(rows)]) < 0.8


def test_artists_tell_the_style_of_their_other_works_and_not_of_strangers():
    rows = np.arange(1200)
    groups = rows // 12
    data = noise(np.eye(2, dtype=bool)[groups % 2], groups)
    assert can_model_artists(data) and not can_model_artists(replace(data, groups=rows))
    seen, known = rows % 12 < 9, groups < 60
    scores = fit_artists(data, rows[seen & known]).scores(data.channels[CODE])
    right = scores.argmax(axis=1) == groups % 2
    assert right[~seen & known].mean() > 0.95 and right[~known].mean() < 0.7


def test_fusion_by_content_learns_a_style_that_depends_on_the_content():
    rows = np.arange(400)
    data = noise(np.eye(2, dtype=bool)[rows % 2], rows)
    people = np.random.default_rng(1).random(400) < 0.3
    data.channels["content"][:] = people[:, None]
    data.channels["layer-9"][:, 0] += np.where(people, -1, 1) * (rows % 2 - 0.5) * 2
    found = mean_aps(data, ["layer-9"])
    assert found[BY_CONTENT] > found[LATE_FUSION] + 0.1


def work(name, style, split=""):
    return Work(name, "", name, Path(name), style=style, columns={"split": split})


def test_several_labels_come_from_one_cell_or_several_rows():
    works = [work(str(number), "Soft Focus; HDR") for number in range(4)]
    works += [work("x", "soft_focus"), work("x", "hdr")]
    pictures, styles, labels = gather_labels(works)
    assert (len(pictures), styles, labels.all()) == (5, ["HDR", "Soft Focus"], True)
    with pytest.raises(DataError, match=r"macro \(1\)"):
        gather_labels([*works, work("y", "macro")])


def test_a_bad_split_is_named():
    with pytest.raises(DataError, match="x has the split 'tset'"):
        given_parts([work("x", "a", "tset")], 0)


@pytest.fixture(scope="module")
def pictures(shared):
    styles = ("baroque", "ukiyo-e")
    return {style: sorted((shared / "styles" / style).glob("*.jpg"))[:11] for style in styles}


def test_the_command_takes_a_split_and_several_labels(pictures, tmp_path, missing):
    lines = ["path,style,split"]
    for style, paths in pictures.items():
        for number, path in enumerate(paths[:10]):
            extra = ";<i>odd" if number % 2 else ""
            lines.append(f"{path},{style}{extra},{'train' if number < 8 else 'Test'}")
    (tmp_path / "list.csv").write_text("\n".join(lines))
    out = tmp_path / "mine.brushprint"
    command = ["train-style", str(tmp_path / "list.csv"), "--out", str(out), "--solver", "adagrad"]
    assert main(command) == 0

    model = load_style(out)
    figures = model.card.validation
    assert (figures["tested"], figures["split"]) == (4, "given")
    assert {recipe["solver"] for recipe in model.card.recipes.values()} == {"adagrad"}
    assert not model.card.blend.exclusive
    assert {work.kind for work in model.known_works.works} <= set(model.card.styles)
    assert len(model.known_works.digests) == 20
    baroque, japanese = (
        {each.name: each.score for each in model.score(paths[10]).styles}
        for paths in pictures.values()
    )
    assert baroque["baroque"] > japanese["baroque"] and japanese["ukiyo-e"] > baroque["ukiyo-e"]
    report = (tmp_path / "mine.report.html").read_text()
    assert "&lt;i&gt;odd" in report and "<i>odd" not in report
    assert all(name in report for name in ("gist", "saliency", "meta-classes", BY_CONTENT))
    assert report.index("may have seen the test pictures") < report.index("Mean AP by channel")
    with chromium(missing) as browser:
        assert_fits_a_phone(browser, report)
    faultless = model.describe()
    faultless["validation"]["interval"] = [1.0, 1.0]
    parts = {"stock": defaultdict(tuple), "confusion": [], "correlations": [], "confident": {}}
    page = render("style_report.html", package="model_training", card=faultless, **parts)
    assert "mean AP, too few mistakes for an interval" in page


def test_further_pictures_are_learned_from_each_in_a_group_of_its_own(pictures, tmp_path):
    for name, part in (("tested.csv", slice(0, 5)), ("also.csv", slice(5, 10))):
        rows = [f"{path},{style}" for style, paths in pictures.items() for path in paths[part]]
        (tmp_path / name).write_text("\n".join(["path,style", *rows]))
    data, out = [str(tmp_path / "tested.csv"), "--also", str(tmp_path / "also.csv")], tmp_path / "m"
    assert main(["train-style", *data, "--out", str(out), "--solver", "adagrad"]) == 0
    card = load_style(out).card
    assert (card.data.works, card.data.groups, card.validation["tested"]) == (20, 20, 10)


@pytest.mark.slow
def test_one_seed_gives_one_artifact_from_folders(pictures, tmp_path):
    for style, paths in pictures.items():
        (tmp_path / "data" / style).mkdir(parents=True)
        for path in paths:
            (tmp_path / "data" / style / path.name).write_bytes(path.read_bytes())
    for name in ("first", "second"):
        assert main(["train-style", str(tmp_path / "data"), "--out", str(tmp_path / name)]) == 0
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()
    assert load_style(tmp_path / "first").card.validation["mean_ap"] > 0.9
