"""What `catalog` finds in a picture: one artist's verdict, and the styles."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from brushprint.catalog import cautions
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.examiner import Examined, thumbnail_of
from brushprint.catalog.folder.progress import Progress, digest
from brushprint.catalog.outcome import Outcome
from brushprint.features.view import View
from brushprint.images.corners import Corners
from brushprint.models.authentication.model import AuthenticationModel

if TYPE_CHECKING:
    from brushprint.models.style.model import StyleModel


@dataclass(frozen=True)
class Scorer:
    model: AuthenticationModel
    style_model: StyleModel | None

    @property
    def working_size(self) -> int | None:
        return self.model.working_size

    def has_made(self, earlier: Progress[Assessment]) -> bool:
        theirs = earlier.assessment.model, earlier.assessment.model_id, earlier.style_model
        return theirs == (self.model.info.name, self.model.info.id, self._style_id)

    def examine(self, view: View, earlier: Progress[Assessment] | None) -> Examined[Assessment]:
        assessment = self._taken_over(view, earlier) if earlier else None
        taken_over = assessment is not None
        if assessment is None:
            score = self.model.score(view)
            styles = self.style_model.score(view) if self.style_model else None
            assessment = Assessment.of(score, styles)
        thumbnail = thumbnail_of(view, Corners.at(assessment.corners))
        seen = cautions.of_thumbnail(thumbnail, assessment, self.model)
        assessment = replace(assessment, cautions=[*assessment.cautions, *seen])
        return Examined(assessment, thumbnail, taken_over, self._style_id)

    def cautioned(self, outcome: Outcome[Assessment]) -> Outcome[Assessment]:
        """A title may change with no new score, so what it says is not stored."""
        if (found := outcome.assessment) is None:
            return outcome
        lacking = cautions.lacking(found, self.model)
        every = [*lacking, *found.cautions, *cautions.of_title(outcome.subject.title)]
        return replace(outcome, assessment=replace(found, cautions=every))

    def _taken_over(self, view: View, earlier: Progress[Assessment]) -> Assessment | None:
        """The earlier assessment, if the same models would now see what they saw then."""
        found = earlier.assessment
        if not self.has_made(earlier) or view.picture.info.sha256 != found.sha256:
            return None
        region, seen = self.model.scored_region(view), self.model.features.view(view, None)
        corners = self.model.features.scored_corners(seen)
        # Release 0.1.0 counted the paper method's margin as scored, and showed it.
        shown = {seen.region: seen.corners, region: corners}.get(found.region)
        if shown is None or digest(thumbnail_of(view, shown)) != earlier.thumbnail:
            return None
        return replace(found, region=region, corners=corners.as_json())

    @property
    def _style_id(self) -> str:
        return self.style_model.info.id if self.style_model else ""
