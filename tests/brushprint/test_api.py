"""The names that `import brushprint` offers, and the examples in their docstrings."""

import dataclasses
import doctest
import inspect
import subprocess
import sys
import typing

import pytest

import brushprint
from tests.pictures import painting

EXPORTED = {name: getattr(brushprint, name) for name in brushprint.__all__}
ENTRY_POINTS = {
    "brushprint": brushprint,
    **{name: each for name, each in EXPORTED.items() if inspect.isfunction(each)},
    "AuthenticationModel.score": brushprint.AuthenticationModel.score,
    "AuthenticationModel.score_together": brushprint.AuthenticationModel.score_together,
    "AuthenticationModel.heatmap": brushprint.AuthenticationModel.heatmap,
    "StyleModel.score": brushprint.StyleModel.score,
    "PaintersModel.score": brushprint.PaintersModel.score,
    "Collection": brushprint.Collection,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    (folder / "scans").mkdir()
    for seed, name in enumerate(["painting.jpg", "snapshot.jpg", "scans/harbour.jpg"]):
        painting(seed).save(folder / name)
    return folder


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_each_entry_point_has_an_example_that_runs(name, folder, monkeypatch):
    monkeypatch.chdir(folder)
    example = doctest.DocTestParser().get_doctest(ENTRY_POINTS[name].__doc__, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert attempted and not failed


def test_importing_the_package_loads_none_of_its_parts():
    code = "import sys, brushprint; print(*(it for it in sys.modules if 'brushprint' in it))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "brushprint\n"


@pytest.mark.parametrize("result", ["Score", "Together", "Heatmap", "Styles", "Painters", "Page"])
def test_every_type_within_a_result_is_exported(result):
    def types_in(hint):
        if dataclasses.is_dataclass(hint):
            yield hint
            parts = typing.get_type_hints(hint).values()
        elif isinstance(hint, typing.TypeAliasType):
            parts = [hint.__value__]
        else:
            parts = typing.get_args(hint)
        for part in parts:
            yield from types_in(part)

    assert set(types_in(EXPORTED[result])) <= set(EXPORTED.values())
