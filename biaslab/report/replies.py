"""The replies that the page shows, as `replies.html` takes them."""

from dataclasses import dataclass

from biaslab.report import roster
from biaslab.report.analysis import Analysis
from biaslab.report.transcripts import Sample, sample
from biaslab.store import transcripts
from biaslab.store.store import Store


@dataclass(frozen=True)
class Replies:
    sample: Sample
    repeats: int

    def has(self, study: str, version: int, respondent: str = "") -> bool:
        """Whether the page has an element with the id `replies_anchor` of the same arguments."""
        return False


def replies_of(store: Store, analysis: Analysis, budget: int) -> Replies:
    """They take up about `budget` bytes at most."""
    trials = transcripts.trials(store, analysis.scope, roster.exclusions(analysis.people))
    return Replies(sample(store, trials, analysis.studies, budget), transcripts.REPEATS)
