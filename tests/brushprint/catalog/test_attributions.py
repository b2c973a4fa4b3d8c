"""The catalogue's own attribution, from the readers to every writer."""

import json
from dataclasses import replace

import openpyxl
import pytest

from brushprint.catalog.agreement import agreement, doubt_order
from brushprint.catalog.subject import Subject
from tests.brushprint.catalog.conftest import contents
from tests.brushprint.catalog.test_records import ASSESSMENT
from tests.brushprint.fetch.manifests import canvas, image, manifest

LIKE, UNLIKE = ASSESSMENT, replace(ASSESSMENT, verdict="inconsistent", distance=4.0)


def test_every_output_carries_it_and_a_change_needs_no_new_score(catalog, export, scored, tmp_path):
    header = ("ID", "Artist Prefix", "Artist Display Name", "Hand", "Path")
    source = export(("1", "Workshop of", "Rembrandt", "Bol", "0.jpg"), header=header)
    (row,) = catalog(source)
    assert row["attributed_to"] == "Workshop of Rembrandt"
    files = contents(tmp_path / "out")
    carriers = {path.split("/")[0] for path in files if b"Workshop of Rembrandt" in files[path]}
    assert carriers >= {"results.csv", "index.html", "linked-art", "annotations"}
    _, cells = openpyxl.load_workbook(tmp_path / "out" / "results.xlsx").active.values
    assert "Workshop of Rembrandt" in cells
    assert "carried_out_by" not in json.loads(files[row["record"]])["produced_by"]

    assert catalog(source, "--artist-column", "Hand")[0]["attributed_to"] == "Workshop of Bol"
    assert len(scored) == 1


@pytest.mark.parametrize(
    ("label", "value", "attribution"),
    [
        ("Artist / Maker", "Georges Seurat (French, 1859–1891)", None),
        ({"de": ["Künstler"]}, {"en": ["Titian"], "de": ["Tizian"]}, "Titian"),
        ("Creator:", {"none": ["Rubens", "Snyders"]}, "Rubens; Snyders"),
        ("Artist", "<span><a href='x'>Kr&oslash;yer</a><br/>Danish</span>", "Krøyer, Danish"),
        ("People", ["Sitter: A. Roulin", "Artist: V. van Gogh, Dutch"], "V. van Gogh, Dutch"),
        ("People", ["Previously attributed to: Hals", "Artist: Leyster"], "Leyster"),
        ("People", "Armand Roulin", ""),
        ("Attribution", "Courtesy of the museum", ""),
    ],
)
def test_a_manifests_metadata_gives_it(entries, tmp_path, label, value, attribution):
    document = manifest(canvas(image("https://museum.example/a.jpg")))
    document["metadata"] = [{"label": label, "value": value}]
    (tmp_path / "manifest.json").write_text(json.dumps(document))
    (entry,) = entries(tmp_path / "manifest.json")
    assert entry.subject.attributed_to == (value if attribution is None else attribution)


@pytest.mark.parametrize(
    ("attribution", "if_unlike"),
    [
        ("Gogh, Vincent van (1853–1890)", "disagrees"),
        ("Attributed to Vincent van Gogh", "disagrees"),
        ("Vincent van Gogh; after Jean-François Millet", "disagrees"),
        ("Claude Monet", "agrees"),
        ("Claude Monet (French; 1840–1926)", "agrees"),
        ("Imitator of Vincent van Gogh", "agrees"),
        ("Vincent van Gogh; copy", "agrees"),
        ("Vincent van Gogh (Dutch; imitator of)", "agrees"),
        ("Vincent van Gogh (Dutch School)", "disagrees"),
        ("Unknown", "agrees"),
        *((unclear, "") for unclear in ("", "NULL", "4486", "ゴッホ", "Vincent van Gough")),
    ],
)
def test_a_verdict_is_set_against_the_attribution(attribution, if_unlike):
    subject = Subject("1", attributed_to=attribution)
    opposite = {"agrees": "disagrees", "disagrees": "agrees", "": ""}[if_unlike]
    assert (agreement(subject, UNLIKE), agreement(subject, LIKE)) == (if_unlike, opposite)


def test_a_monet_that_is_unlike_van_gogh_is_the_least_doubtful():
    far = replace(UNLIKE, distance=9.0)
    works = [("van Gogh", far), ("van Gogh", UNLIKE), ("Monet", LIKE), ("", far)]
    works += [("van Gogh", LIKE), ("Monet", UNLIKE), ("Monet", far)]
    order = sorted(
        works[3:] + works[:3], key=lambda it: doubt_order(Subject("1", attributed_to=it[0]), it[1])
    )
    assert order == works
