"""From codes to rows. The built-in model's own codes stand for a catalogue's real pictures."""

from dataclasses import replace

import numpy as np
import pytest

from brushprint.catalog.outcome import Outcome
from brushprint.catalog.subject import Subject
from brushprint.models.loading import load_painters
from model_training.aliases import NO_ALIASES
from model_training.audit.findings import findings
from model_training.audit.measuring import Measured
from model_training.audit.register import Register
from model_training.audit.run import Options
from model_training.audit.writers import SUMMARIES
from tests.chromium import chromium
from tests.pictures import painting_jpeg

HOSTILE = "<script>document.title = 'run'</script>"
SPELLINGS = {
    "claude-monet": ["Monet, Claude", "Monet, Claude", "Claude Monet (1840–1926)"] * 2,
    "rembrandt": ["Rembrandt van Rijn"] * 6,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Options(tmp_path_factory.mktemp("audit")).folder


@pytest.fixture(scope="module")
def audit(folder):
    model, outcomes = load_painters(), []
    names = list(model.card.painters)

    def typical(painter):
        codes = model.codes[model.painter_of_row == names.index(painter)]
        _, firsts = np.unique(
            model.group_of_row[model.painter_of_row == names.index(painter)], True
        )
        return iter(sorted(codes[firsts], key=lambda code: -code @ codes.mean(axis=0)))

    def add(id, artist, code=None, title="", sha256=None, **more):
        subject = Subject(id, title, attributed_to=artist, **more)
        measured = code is not None and Measured(sha256 or id, "", code.tobytes(), False)
        outcomes.append(Outcome(subject, measured or None))
        folder.write({folder.thumbnail(subject.name): painting_jpeg(len(outcomes), (64, 48))})

    works = {painter: typical(painter) for painter in (*SPELLINGS, "piet-mondrian")}
    for painter, spellings in SPELLINGS.items():
        for number, artist in enumerate(spellings):
            add(f"{painter} {number}", artist, next(works[painter]))
    add("swapped", "Rembrandt van Rijn", next(works["claude-monet"]), HOSTILE)
    add("twice", "Gauguin", twice := next(works["rembrandt"]))
    add("minor", "Anna Boch", next(works["piet-mondrian"]))
    add("namesake", "Boch", twice)
    add("workshop", "Werkstatt Rembrandt")
    add("uncertain", "Attributed to Rembrandt")
    add("anonymous", "Anonymous, Dutch")
    placeholder = next(works["piet-mondrian"])
    for artist in ("Monet", "Degas", "Renoir"):
        add(f"placeholder {artist}", artist, placeholder, sha256="same")
    attributions = (outcome.subject.attributed_to for outcome in outcomes)
    register = Register.of(attributions, model.card.painters, NO_ALIASES)
    return findings(outcomes, register, model, folder)


@pytest.fixture(scope="module")
def rows(audit):
    return {row.subject.id: row for row in audit.rows}


def test_the_wrong_attributions_lead_and_name_the_painter_as_the_catalogue_does(audit, rows):
    assert {row.subject.id for row in audit.rows[:2]} == {"swapped", "twice"}
    assert audit.doubted == 2
    assert rows["swapped"].likelier_painter == rows["claude-monet 2"].artist == "Monet, Claude"


def test_a_doubt_stands_beside_the_nearest_works_of_both_painters(audit):
    (swapped,) = [it for it in audit.comparisons if it.row.subject.id == "swapped"]
    assert [work.subject.id.split()[0] for work in swapped.own] == ["rembrandt"] * 2
    assert [work.subject.id.split()[0] for work in swapped.rival] == ["claude-monet"] * 2


def test_each_object_that_is_not_judged_says_why(audit):
    unjudged = {row.subject.id: row.status for row in audit.rows if row.doubt is None and row.error}
    assert unjudged == {
        **dict.fromkeys(["minor", "namesake"], "too_few_works"),
        **dict.fromkeys(["workshop", "uncertain"], "not_own_hand"),
        "anonymous": "no_artist",
        **{f"placeholder {artist}": "failed" for artist in ("Monet", "Degas", "Renoir")},
    }
    assert not any(row.error for row in audit.judged) and len(audit.judged) == 14


def test_a_work_that_is_given_to_two_painters_is_pointed_out(rows):
    assert "given to Boch in object namesake" in rows["twice"].cautions[0]
    assert "given to Monet, Claude in the model" in rows["swapped"].cautions[0]
    assert rows["rembrandt 0"].cautions == []


def test_the_sheet_shows_such_a_work_however_low_its_doubt(audit, rows):
    calm = replace(audit, rows=[replace(rows["swapped"], doubt=0.01)], comparisons=[])
    sheet = SUMMARIES["index.html"](calm).decode()
    assert "given to Monet, Claude in the model" in sheet and "Less doubtful" not in sheet


def test_nobody_is_told_to_join_two_makers_to_one(folder):
    model, name = load_painters(), "Claude Monet; Alfred Sisley"
    register = Register.of([name], model.card.painters, NO_ALIASES)
    failed = Outcome(Subject("1", attributed_to=name), error="No picture.")
    assert register.namesakes and not findings([failed], register, model, folder).namesakes


def test_names_that_may_be_one_persons_are_pointed_out(audit):
    assert audit.namesakes == [("Anna Boch", "Boch")]


def test_the_contact_sheet_shows_finds_and_fits_a_phone(audit, folder, missing):
    (sheet := folder.path / "index.html").write_bytes(SUMMARIES["index.html"](audit))
    with chromium(missing) as browser:
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.goto(sheet.as_uri())
        assert page.title() == "Doubtful attributions"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.fill("[name=words]", "SWAPPED")
        doubt = page.locator(".findable:visible")
        assert doubt.count() == 1 and HOSTILE in doubt.inner_text()
        assert doubt.locator("img").count() == 5
        page.wait_for_function("document.querySelector('.findable:not([hidden]) img').naturalWidth")
