"""What a run found, as the writers get it."""

from dataclasses import dataclass

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.folder.progress import OfPicture
from brushprint.catalog.subject import Subject
from brushprint.catalog.uris import OBJECTS
from brushprint.models.authentication.model import AuthenticationModel


@dataclass(frozen=True)
class Outcome[Found: OfPicture]:
    subject: Subject
    assessment: Found | None = None
    error: str = ""
    """Why there is no assessment."""
    resumed: bool = False
    not_checked: str = ""
    """Why an earlier run's assessment stands without a look at the picture."""

    @property
    def record(self) -> str:
        """The path of the Linked Art record, within the output folder."""
        return f"{OBJECTS}/{self.subject.name}.json" if self.assessment else ""


@dataclass(frozen=True)
class Results:
    outcomes: list[Outcome[Assessment]]
    """In the catalogue's order."""
    model: AuthenticationModel
