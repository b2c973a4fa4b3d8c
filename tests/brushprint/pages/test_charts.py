from xml.etree import ElementTree

import numpy as np
import pytest

from brushprint.pages import percent
from brushprint.pages.charts import distances_chart, histogram_chart, roc_chart


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter("text")]


def test_the_roc_states_its_area_and_labels_stay_text():
    svg = roc_chart({"<i>copies</i>": (np.array([1.0, 2.0, 3.0]), np.array([3.0, 4.0]))})
    assert "<i>copies</i>: AUC 0.917" in texts(svg)


def test_values_in_steps_get_one_bar_each():
    svg = histogram_chart(np.repeat([10, 11, 12], [1, 2, 4]) / 21, "accuracy")
    heights = [float(bar.get("height")) for bar in ElementTree.fromstring(svg).iter("rect")]
    assert np.divide(heights, heights[0]) == pytest.approx([1, 2, 4], rel=1e-2)


def test_own_works_come_first_then_the_nearest_rivals_and_long_names_wrap():
    known = {"far": [7.0], "machine_made_imitations": [1.0, 2.0], "own_works": [3.0]}
    svg = distances_chart({kind: np.array(each) for kind, each in known.items()}, 2.0, (1.9, 2.1))
    labels = [
        text for text in ElementTree.fromstring(svg).iter("text") if "(0 " in text.get("transform")
    ]
    labels.sort(key=lambda text: float(text.get("transform").split()[1].rstrip(")")))
    expected = ["Own works", "1", "Machine-made", "imitations", "2", "Far", "1"]
    assert [label.text for label in labels] == expected


def test_one_repeated_value_and_a_far_outlier_still_draw():
    assert "nan" not in histogram_chart([100.0] * 9, "accuracy")
    svg = distances_chart({"own_works": np.zeros(3)}, 0.0, (0.0, 0.0), marked=1e9)
    assert "nan" not in svg and "this work 1000000000.00" in texts(svg)


def bars(svg):
    """Without the borderline band, which is drawn first."""
    return list(ElementTree.fromstring(svg).iter("rect"))[1:]


def test_each_kind_has_its_own_colour_and_keeps_it_in_every_chart():
    usual = ["own_works", "other_painters", "imitations", "hand_made_imitations", "photographs"]
    kinds = [*usual, *(f"new_kind_{number}" for number in range(7))]
    known = {kind: np.array([float(place)]) for place, kind in enumerate(kinds)}
    drawn = [bar.get("fill") for bar in reversed(bars(distances_chart(known, 2.5, (2, 3))))]
    assert len(set(drawn)) == len(kinds)
    for kind, colour in zip(usual[1:], drawn[1:], strict=False):
        assert f'stroke="{colour}"' in roc_chart({kind: (known["own_works"], known[kind])})
    assert not [colour for colour in drawn if colour in histogram_chart([1.0, 2.0], "accuracy")]


@pytest.mark.parametrize("threshold", [0.01, 0.7, 1.9, 2.1395, 9.0])
def test_no_bar_crosses_the_threshold(threshold):
    own = np.array([threshold * 0.999] * 3 + [threshold])
    svg = distances_chart({"own_works": own, "far": np.array([7.0])}, threshold, (0, threshold))
    [line] = [it for it in ElementTree.fromstring(svg).iter() if it.get("stroke-dasharray")]
    at = float(line.get("points").split(",")[0])
    _, accepted, rejected = ({k: float(it.get(k)) for k in ("x", "height")} for it in bars(svg))
    assert accepted["x"] < at == rejected["x"]
    assert accepted["height"] == pytest.approx(3 * rejected["height"], rel=1e-2)


def test_a_rounded_share_never_claims_none_or_all():
    shares = [0, 0.0002, 0.25, 0.9997, 1]
    assert list(map(percent, shares)) == ["0.0%", "<0.1%", "25.0%", ">99.9%", "100.0%"]
