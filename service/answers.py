"""Which model answered the current request, and with what verdicts, for its line in the log."""

from collections import Counter
from contextvars import ContextVar
from dataclasses import dataclass, field

from brushprint.models.authentication.results import Judgement
from brushprint.models.model import Identity


@dataclass(frozen=True)
class Answers:
    """The queue's threads add to the very lists of the request that they work for."""

    models: list[Identity] = field(default_factory=list)
    verdicts: list[tuple[str, bool]] = field(default_factory=list)

    def log_fields(self) -> dict[str, object]:
        fields: dict[str, object] = {}
        if self.models:
            fields |= {"model": self.models[0].name, "model_id": self.models[0].id}
        if len(self.verdicts) == 1:
            fields["verdict"], fields["borderline"] = self.verdicts[0]
        elif self.verdicts:
            fields["verdicts"] = Counter(verdict for verdict, _ in self.verdicts)
        return fields


answers: ContextVar[Answers | None] = ContextVar("answers", default=None)


def note_model(model: Identity) -> None:
    if current := answers.get():
        current.models.append(model)


def note_verdict(judgement: Judgement) -> None:
    if current := answers.get():
        current.verdicts.append((judgement.verdict, judgement.borderline))
