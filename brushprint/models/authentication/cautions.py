"""What limits one verdict. The codes are stable; the words may change."""

from collections.abc import Iterator, Mapping

from brushprint.models.authentication.card import AuthenticationCard, Rate
from brushprint.models.authentication.results import Caution, Evidence, Recognised
from brushprint.models.authentication.work_kinds import (
    HAND_MADE,
    IMITATIONS,
    OTHER_PAINTERS,
    OWN_WORKS,
)
from brushprint.names import display_name

OF_PICTURES = {"known_object", "known_imitation", "known_composition", "monochrome"}
"""The codes that hold of a picture, whatever its verdict."""
_WEAK_ACCURACY = 0.8
_WEAK_RATIO = 10


def of_model(card: AuthenticationCard) -> Iterator[Caution]:
    if (accuracy := card.validated.balanced_accuracy) < _WEAK_ACCURACY:
        yield Caution(
            "weak_model",
            f"This model is weak: its balanced accuracy is {accuracy:.1%}, "
            "where guessing gives 50%.",
        )


def of_acceptance(card: AuthenticationCard, evidence: Mapping[str, Evidence]) -> Iterator[Caution]:
    """What a `consistent` verdict does not rule out."""
    if IMITATIONS not in {*card.data.kinds, *card.rates}:
        yield Caution(
            "no_imitations_seen",
            "The model has seen no imitations of this artist, so it cannot rule out a copy or a "
            "forgery.",
        )
    elif HAND_MADE not in evidence:
        yield Caution(
            "no_hand_made_imitations_seen",
            "The model was not tested on imitations known to be painted by hand, so it cannot rule "
            "out a skilled forger.",
        )
    elif evidence[HAND_MADE].likelihood_ratio <= _WEAK_RATIO:
        yield Caution(
            "weak_against_forgers",
            "Imitations painted by hand often lie this near too, so the verdict cannot rule out a "
            "skilled forger.",
        )


def of_detail(card: AuthenticationCard) -> Caution:
    rates = card.detail_rates
    if OWN_WORKS not in rates:
        return Caution(
            "detail",
            "Only a detail was scored, and the model was tested on whole works alone. It rejects "
            "far more of the artist's details than its error rates say.",
        )
    return Caution(
        "detail",
        f"Only a detail was scored. Of details half as wide and high as their works, the model "
        f"{_errors(rates)}. Smaller details will fare worse.",
    )


def of_monochrome(card: AuthenticationCard) -> Iterator[Caution]:
    text = (
        "The picture is grey or toned. If it is an X-ray or an infrared image, the verdict is void."
    )
    if OWN_WORKS in (rates := card.archive_rates):
        text += (
            " If it is a print of a coloured work, seek a colour photograph: of such prints, the "
            f"model {_errors(rates)}."
        )
    yield Caution("monochrome", text)


def _errors(rates: Mapping[str, Rate]) -> str:
    errors = f"rejected {1 - rates[OWN_WORKS].rate:.0%} of the artist's"
    if OTHER_PAINTERS in rates:
        errors += f" and accepted {rates[OTHER_PAINTERS].rate:.0%} of other painters'"
    return errors


def of_known_work(known: Recognised | None, same_file: bool) -> Iterator[Caution]:
    if same_file or (known and known.relation == "same_object"):
        seen = "this very file" if same_file else "another photograph of this object"
        named = f", {_named(known)}" if known else ""
        yield Caution(
            "known_object",
            f"The model was trained on {seen}{named}, so the verdict is no independent test. "
            "A print of that picture would look the same.",
        )
    if known and known.relation == "same_object" and known.kind == IMITATIONS:
        yield Caution("known_imitation", "This object is among the model's known imitations.")
    if known and known.relation == "same_composition":
        yield Caution(
            "known_composition",
            f"It has the composition of {_named(known)}, but its surface does not match. It may be "
            "a copy, or another version by the same hand.",
        )


def _named(known: Recognised) -> str:
    by = f"by {display_name(known.artist)}" if known.artist else ""
    facts = ", ".join(str(fact) for fact in (known.year, known.catalogue) if fact)
    what = "a known imitation" if known.kind == IMITATIONS else "a known work"
    parts = (f"“{known.title}”" if known.title else what, by, facts and f"({facts})")
    return " ".join(filter(None, parts))
