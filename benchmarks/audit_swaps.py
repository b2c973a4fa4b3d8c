"""How well `audit` finds attributions that were swapped on purpose.

    python -m benchmarks.audit_swaps DATA_FOLDER

The catalogues are drawn from the built-in model's own pictures, whose codes it holds. Every
photograph of a catalogued work is taken out of the model first, so the works are new to it.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

from brushprint.catalog.folder.progress import file_digest
from brushprint.catalog.subject import Subject
from brushprint.images import open_picture
from brushprint.models.loading import load_painters
from brushprint.parallel import map_in_order
from model_training.audit.doubts import judge
from model_training.audit.pictures import Pictures
from model_training.audit.results import DOUBTED
from model_training.audit.same_works import works_shown

REPEATS, SWAPPED = 10, 0.05
NEAREST_PAIRS = ("claude-monet alfred-sisley", "canaletto bernardo-bellotto")
SCHOOLS = (
    "claude-monet alfred-sisley camille-pissarro childe-hassam",
    "canaletto bernardo-bellotto",
    "pierre-auguste-renoir edgar-degas berthe-morisot",
    "vincent-van-gogh paul-gauguin paul-cezanne",
    "rembrandt peter-paul-rubens",
    "pablo-picasso georges-braque juan-gris",
    "giovanni-battista-tiepolo giovanni-domenico-tiepolo",
    "francois-boucher jean-honore-fragonard",
    "joshua-reynolds thomas-gainsborough",
    "georges-seurat paul-signac",
    "hiroshige katsushika-hokusai",
    "henri-matisse andre-derain",
)


class Trials:
    def __init__(self, model, data):
        self.model, self.names = model, list(model.card.painters)
        self.painters = model.painter_of_row
        files = (file for name in ("paintings", "more") for file in (data / name).rglob("*.jpg"))
        paths = {file_digest(file): file for file in files}
        digests = np.array(
            [model.known_works.of_row(row).digest for row in range(len(model.codes))]
        )
        self.is_full_size = np.isin(digests, list(paths))
        # The full-size pictures go through the audit's own search for second photographs.
        rows = np.flatnonzero(self.is_full_size)
        self.works = works_shown(
            [Subject(str(row)) for row in rows],
            digests[rows].tolist(),
            model.codes[rows],
            lambda at: open_picture(paths[digests[rows[at]]]).pixels(224),
            model,
        )[len(rows) :]

    def drawn(self, is_wanted, painters, most, random):
        """One picture each of up to `most` works by each painter who has eight."""
        rows = np.flatnonzero(is_wanted)
        rows = random.permutation(rows[np.unique(self.works[rows], return_index=True)[1]])
        parts = [rows[self.painters[rows] == painter][:most] for painter in painters]
        return np.concatenate([part for part in parts if len(part) >= 8])

    def all_full_size(self, random):
        return self.drawn(self.is_full_size, range(len(self.names)), None, random)

    def even_full_size(self, random):
        return self.drawn(self.is_full_size, range(len(self.names)), 40, random)

    def many_painters(self, random):
        """Those of the schools, and others up to fifty, from thumbnails."""
        chosen = [self.names.index(name) for school in SCHOOLS for name in school.split()]
        painters = list(dict.fromkeys([*chosen, *random.permutation(len(self.names))]))
        has_enough = np.bincount(self.painters[~self.is_full_size & (self.painters >= 0)]) >= 20
        painters = [painter for painter in painters if has_enough[painter]][:50]
        return self.drawn(~self.is_full_size, painters, 20, random)

    def swapped(self, truth, schools, share, random):
        """To the painter of another object, of the same school if `schools` are given."""
        school = np.full(len(self.names), -1 if schools else 0)
        for number, names in enumerate(schools):
            school[[self.names.index(name) for name in names.split()]] = number
        of_row, given = school[truth], truth.copy()
        swappable = (of_row[:, None] == of_row) & (truth[:, None] != truth) & (of_row >= 0)
        count = round(share * len(truth))
        for row in random.choice(np.flatnonzero(swappable.any(axis=1)), count, replace=False):
            given[row] = random.choice(truth[swappable[row]])
        return given

    def trial(self, seed, catalogue, with_model, schools, share):
        random = np.random.default_rng(seed)
        rows = catalogue(random)
        truth = self.painters[rows]
        given = self.swapped(truth, schools, share, random)
        is_kept = ~np.isin(self.works, self.works[rows]) & with_model
        if self.is_full_size[rows].all():
            # Most painters are known from thumbnails alone, so these must be too.
            is_kept &= ~(self.is_full_size & (self.painters >= 0))
        every, labels = np.r_[rows, np.flatnonzero(is_kept)], np.r_[given, self.painters[is_kept]]
        found = judge(Pictures(self.model.codes[every], labels, self.works[every], len(rows)))
        is_first = found.doubts >= np.nanquantile(found.doubts, 1 - SWAPPED)
        results = np.array([found.doubts, given != truth, is_first, found.likelier == truth])
        return results[:, ~np.isnan(found.doubts)]

    def report(self, label, *conditions):
        results = np.hstack(
            list(map_in_order(lambda it: self.trial(it, *conditions), range(REPEATS), None))
        )
        doubts, (is_wrong, is_first, is_named) = results[0], results[1:].astype(bool)
        wrong, right = doubts[is_wrong], doubts[~is_wrong]
        cells = ["", "", "", ""]
        if len(wrong):
            shares = is_first[is_wrong], is_named[is_wrong], wrong >= DOUBTED
            auc = mannwhitneyu(wrong, right).statistic / len(wrong) / len(right)
            cells = [f"{auc:.4f}", *(f"{each.mean():.1%}" for each in shares)]
        cells += [f"{np.mean(right >= DOUBTED):.1%}"]
        print(f"| {label} | {len(doubts) // REPEATS:,} | {' | '.join(cells)} |", flush=True)
        return doubts, is_wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="holds paintings/ and more/")
    trials = Trials(load_painters(), parser.parse_args().data)
    print("| catalogue, swaps | works | AUC | in the first 5% | true painter named | ", end="")
    print("swaps doubted | others doubted |")
    pooled = []
    for catalogue in (trials.many_painters, trials.even_full_size, trials.all_full_size):
        name = catalogue.__name__.replace("_", " ")
        pooled.append(trials.report(f"{name}, any", catalogue, True, (), SWAPPED))
        trials.report(f"{name}, any, catalogue alone", catalogue, False, (), SWAPPED)
        trials.report(f"{name}, within a school", catalogue, True, SCHOOLS, SWAPPED)
        trials.report(f"{name}, none", catalogue, True, (), 0)
    trials.report("many painters, nearest pairs", trials.many_painters, True, NEAREST_PAIRS, 0.008)
    doubts, is_wrong = map(np.concatenate, zip(*pooled, strict=True))
    for low, high in ((0, 0.05), (0.05, 0.2), (0.2, 0.5), (0.5, 0.9), (0.9, 1.01)):
        band = (doubts >= low) & (doubts < high)
        print(
            f"doubt from {low}: {band.sum():,} works, mean doubt {doubts[band].mean():.3f}, "
            f"{is_wrong[band].mean():.1%} swapped"
        )


if __name__ == "__main__":
    main()
