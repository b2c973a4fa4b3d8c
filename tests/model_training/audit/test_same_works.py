import numpy as np

from brushprint.arrays import quantised, unit_rows
from brushprint.catalog.subject import Subject
from brushprint.models.loading import load_painters
from model_training.audit.same_works import works_shown
from tests.pictures import painting


def test_ids_numbers_files_codes_and_layouts_each_tell_one_work():
    model, random = load_painters(), np.random.default_rng(0)
    units = unit_rows(random.normal(size=(12, model.codes.shape[1])))
    for row, original, cosine in [(5, units[4], 0.9), (7, units[6], 0.6), (9, units[8], 0.6)]:
        units[row] = cosine * original + (1 - cosine**2) ** 0.5 * units[row]
    units[10] = 0.9 * unit_rows(model.codes[7]) + 0.44 * units[10]
    subjects = [Subject("a"), Subject("a", repeat=1)]
    subjects += [Subject(str(row), object_number="7" if row < 4 else "n/a") for row in range(2, 12)]
    digests = [*map(str, range(11)), model.known_works.of_row(50).digest]

    def thumbnail(row):
        return np.asarray(painting(6 if row == 7 else row, (120, 96)))

    codes = quantised(units)
    works = works_shown(subjects, digests, codes, thumbnail, model)
    assert works[:10].tolist() == [0, 0, 1, 1, 2, 2, 3, 3, 4, 5]
    assert works[10:12].tolist() == works[[12 + 7, 12 + 50]].tolist()


def test_works_of_one_kind_stay_apart_however_close_their_codes():
    model, random = load_painters(), np.random.default_rng(0)
    manner = unit_rows(model.codes[model.painter_of_row.argmax()])
    units = manner + 0.3 * unit_rows(random.normal(size=(8, len(manner))))
    subjects, digests = [Subject(str(row)) for row in range(8)], list("abcdefgh")
    codes = quantised(units)
    pictures = [np.asarray(painting(seed, (120, 96))) for seed in range(8)]
    assert len(set(works_shown(subjects, digests, codes, pictures.__getitem__, model)[:8])) == 8
