"""An audit's run: measure the pictures into a folder, judge them together, and write."""

from dataclasses import dataclass
from pathlib import Path

from brushprint.catalog.assessor import Assessor
from brushprint.catalog.folder.claim import Claim, claimed
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.outcome import Outcome
from brushprint.catalog.readers import read_entries
from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry, UnreachableError
from brushprint.errors import DataError
from brushprint.models.painters.model import PaintersModel
from brushprint.parallel import map_in_order, on_cluster
from model_training.aliases import NO_ALIASES, Aliases
from model_training.audit.findings import findings
from model_training.audit.measuring import Measured, Measurer
from model_training.audit.register import Register
from model_training.audit.results import Audit
from model_training.audit.writers import SUMMARIES


@dataclass(frozen=True)
class Options:
    out: Path
    aliases: Aliases = NO_ALIASES
    remove_missing: bool = False
    scheduler: str | None = None

    @property
    def folder(self) -> Folder[Measured]:
        return Folder(self.out, "audit", Measured, (), SUMMARIES.keys())


def run_audit(source: Source, model: PaintersModel, options: Options) -> Audit:
    entries = read_entries(source)
    if not any(entry.subject.attributed_to or _is_unread(entry) for entry in entries):
        raise DataError(
            f"{source.address} gives no object's artist, so there is nothing to audit. In an "
            "export, name the artists' column with --artist-column."
        )
    with claimed(options.folder, source.path or source.address, entries) as claim:
        attributions = (entry.subject.attributed_to for entry in claim.entries)
        register = Register.of(attributions, model.card.painters, options.aliases)
        with on_cluster(options.scheduler):
            outcomes = _measure(claim, source, Measurer.of(model.coder), register, options)
        audit = findings(outcomes, register, model, options.folder)
        claim.finish({name: write(audit) for name, write in SUMMARIES.items()})
    return audit


def _measure(
    claim: Claim[Measured], source: Source, measurer: Measurer, register: Register, options: Options
) -> list[Outcome[Measured]]:
    assessor = Assessor(measurer, source.fetcher, options.folder, options.remove_missing)

    def outcome(entry: Entry) -> Outcome[Measured]:
        earlier = claim.finished.get(entry.subject.name)
        is_unread_part = _is_unread(entry) and not earlier
        if entry.subject.attributed_to not in register.places and not is_unread_part:
            return Outcome(entry.subject)  # It is neither judged nor learned from.
        found = assessor.outcome(entry, earlier)
        if found.assessment and not measurer.can_use(found.assessment):
            return Outcome(entry.subject, error=found.not_checked)
        return found

    return list(map_in_order(outcome, claim.entries, "Objects", threads=assessor.threads))


def _is_unread(entry: Entry) -> bool:
    return isinstance(entry.image, UnreachableError)
