"""What a catalogue record says of one picture."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from brushprint.catalog import getty
from brushprint.images import Region
from brushprint.models.authentication.results import Caution, Evidence, Recognised, Score, Verdict
from brushprint.names import display_name

if TYPE_CHECKING:
    from brushprint.models.style.results import Styles

MAX_STYLES = 3
MIN_STYLE_SCORE = 0.15


@dataclass(frozen=True)
class Assessment:
    verdict: Verdict
    borderline: bool
    artist: str
    distance: float
    threshold: float
    main_feature: str
    """The description of the feature with the largest share of the distance, if there is one."""
    model: str
    model_id: str
    balanced_accuracy: float
    """The model's, on works that it had not seen."""
    sha256: str
    width: int
    height: int
    region: Region
    styles: dict[str, float]
    """The likely styles and their scores, best first."""
    corners: list[list[int]] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    known_work: Recognised | None = None
    """The statement names it through its caution."""

    @classmethod
    def of(cls, score: Score, styles: Styles | None = None) -> Assessment:
        best = styles.styles[:MAX_STYLES] if styles else []
        return cls(
            verdict=score.verdict,
            borderline=score.borderline,
            artist=score.artist,
            distance=score.distance,
            threshold=score.threshold,
            main_feature=main.description if (main := score.main_contribution) else "",
            model=score.model.name,
            model_id=score.model.id,
            balanced_accuracy=score.model.validated.balanced_accuracy,
            sha256=score.image.sha256,
            width=score.image.width,
            height=score.image.height,
            region=score.region,
            styles={style.name: style.score for style in best if style.score >= MIN_STYLE_SCORE},
            corners=score.corners,
            cautions=score.cautions,
            evidence=score.evidence,
            known_work=score.known_work and replace(score.known_work, thumbnail=None),
        )

    @property
    def artist_name(self) -> str:
        return str(getty.person(self.artist)["_label"])

    @property
    def statement(self) -> str:
        """The assessment in words, for formats that have no field for a number."""
        margin = "borderline: too near the threshold to rely on"
        evidence = f"Evidence: {self.evidence_words}. " if self.evidence else ""
        return (
            f"Machine-made assessment: {self.verdict} with the known works of {self.artist_name} "
            f"(distance {self.distance:.4f}, threshold {self.threshold:.4f}; "
            f"{margin if self.borderline else 'not borderline'}). "
            f"It measures likeness, and does not replace an attribution. {evidence}"
            f"{''.join(f'{caution.text} ' for caution in self.cautions)}"
            f"The model's balanced accuracy is {self.balanced_accuracy:.1%}; guessing gives 50%. "
            f"Brushprint model {self.model}, id {self.model_id}; picture SHA-256 {self.sha256}."
        )

    @property
    def caution_texts(self) -> str:
        return " ".join(caution.text for caution in self.cautions)

    @property
    def evidence_words(self) -> str:
        return "; ".join(
            "{} (likelihood ratio {:g}, from {:g} to {:g})".format(
                each.words, each.likelihood_ratio, *each.interval
            )
            for each in self.evidence.values()
        )

    @property
    def known_work_facts(self) -> str:
        if (work := self.known_work) is None:
            return ""
        facts = (work.title, display_name(work.artist), work.year, work.catalogue)
        return f"{work.relation}: {', '.join(str(fact) for fact in facts if fact) or work.kind}"

    @property
    def corner_numbers(self) -> str:
        """As `score --corners` takes them."""
        return ",".join(f"{x},{y}" for x, y in self.corners)

    @property
    def style_scores(self) -> str:
        return "; ".join(f"{name} {score:.2f}" for name, score in self.styles.items())

    @property
    def style_statement(self) -> str:
        return f"Machine-made style scores, from 0 to 1: {self.style_scores}."
