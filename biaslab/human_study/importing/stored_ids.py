"""Matching an import's ids to those of a sample in which an earlier release kept 101.0 as typed."""

from collections.abc import Iterable

from biaslab.core.trials import TrialId
from biaslab.errors import listed
from biaslab.human_study.participant_ids import plain_id

_MAX_EXAMPLES = 5


class StoredIds:
    """`answered` has the participant, item and condition of each trial that the sample holds."""

    def __init__(self, answered: Iterable[tuple[str, str, str]]) -> None:
        self._answered = set(answered)
        self._spellings: dict[str, list[str]] = {}
        for participant in sorted({participant for participant, _, _ in self._answered}):
            self._spellings.setdefault(plain_id(participant), []).append(participant)

    def spelling_for(self, trial: TrialId) -> str:
        """The id as it is stored, so that importing a file again adds nothing."""
        participant = str(trial.participant)
        spellings = self._spellings.get(participant, [participant])
        for spelling in spellings:
            if (spelling, trial.item, trial.condition) in self._answered:
                return spelling
        return spellings[0]

    def notes(self) -> list[str]:
        doubles = [" and ".join(each) for each in self._spellings.values() if len(each) > 1]
        if not doubles:
            return []
        return [
            "This sample already counts some people twice, under ids such as "
            f"{listed(doubles, _MAX_EXAMPLES)}. To count them once, `biaslab erase` them, and "
            "import their files again."
        ]
