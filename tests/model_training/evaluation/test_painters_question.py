"""Which pictures models of painters are compared on."""

from pathlib import Path
from types import SimpleNamespace

from model_training.aliases import NO_ALIASES
from model_training.evaluation.painters import PaintersQuestion
from model_training.works import Work


def knowing(*names):
    card = SimpleNamespace(painters={name: name for name in names})
    return SimpleNamespace(info=SimpleNamespace(id=str(names)), card=card)


def test_a_name_that_one_model_cannot_place_is_in_neither_part():
    models = [knowing("Claude Monet"), knowing("Claude Monet", "Anna Boch", "Eugène Boch")]
    names = ["Claude Monet", "Boch", "Berta Unheard-Of"]
    works = [Work(name, "", name, Path(name), artist=name) for name in names]
    question = PaintersQuestion(models, works, NO_ALIASES)
    assert {kind: rows.tolist() for kind, rows in question.parts(question.cases).items()} == {
        "known_painters": [True, False, False],
        "unknown_painters": [False, False, True],
    }
