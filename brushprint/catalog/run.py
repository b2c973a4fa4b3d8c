"""A run: from a catalogue's entries, through the assessor, to every writer."""

from dataclasses import dataclass, replace
from pathlib import Path

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.assessor import Assessor
from brushprint.catalog.cautions import NOT_CHECKED
from brushprint.catalog.folder.claim import claimed
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.folder.ledger import CATALOG
from brushprint.catalog.outcome import Outcome, Results
from brushprint.catalog.readers import read_entries
from brushprint.catalog.readers.source import Source
from brushprint.catalog.scorer import Scorer
from brushprint.catalog.subject import Entry
from brushprint.catalog.writers import Writers
from brushprint.parallel import map_in_order


@dataclass(frozen=True)
class Output:
    path: Path
    writers: Writers
    base_uri: str | None = None
    """Where the folder will be published."""

    @property
    def folder(self) -> Folder[Assessment]:
        records, summaries = self.writers.records.keys(), self.writers.summaries.keys()
        return Folder(self.path, CATALOG, Assessment, records, summaries)

    def publish(self, outcome: Outcome[Assessment]) -> None:
        subject, assessment = outcome.subject, outcome.assessment
        if assessment and outcome.not_checked:
            # A record has no field for this. The reason concerns only whoever runs the catalogue.
            assessment = replace(assessment, cautions=[*assessment.cautions, NOT_CHECKED])
        files = {
            self.path / path.format(subject.name): write(subject, assessment, self.base_uri)
            if assessment
            else None
            for path, write in self.writers.records.items()
        }
        self.folder.write(files)


def run_catalogue(
    source: Source, scorer: Scorer, output: Output, remove_missing: bool
) -> list[Outcome[Assessment]]:
    assessor = Assessor(scorer, source.fetcher, output.folder, remove_missing)
    entries = read_entries(source)
    with claimed(output.folder, source.path or source.address, entries) as claim:

        def finish(entry: Entry) -> Outcome[Assessment]:
            earlier = claim.finished.get(entry.subject.name)
            outcome = scorer.cautioned(assessor.outcome(entry, earlier))
            output.publish(outcome)
            return outcome

        outcomes = list(map_in_order(finish, claim.entries, "Objects", assessor.threads))
        results = Results(outcomes, scorer.model)
        claim.finish({name: write(results) for name, write in output.writers.summaries.items()})
    return outcomes
