"""The lines of a group's trial, or of any other trial with very many turns."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from biaslab.report.names import Names
from biaslab.report.transcripts import live_conversations
from biaslab.report.transcripts.answer_passages import passage_of
from biaslab.report.transcripts.lines import Line, last_reading_of, reply_line
from biaslab.store.store import Store
from biaslab.store.transcripts import StoredTrial, count_turns, first_roles, turns_of

if TYPE_CHECKING:
    from biaslab.report.transcripts.group_replays import GroupReplays

MOST_TURNS_REPLAYED = 3_000
"""Of one trial. A longer one would take too long to replay, and is shown as prompts and replies."""
LONG_TRIAL = 500
_ROLES_OF_A_LONG_TRIAL = 5


class GroupLines:
    def __init__(self, store: Store, names: Names) -> None:
        self._store = store
        self._names = names
        self.turns_replayed = 0

    def of_group(self, trial: StoredTrial) -> Iterator[Line]:
        if trial.is_live:
            yield from live_conversations.lines(turns_of(self._store, [trial.id]), self._names)
            return
        conversation = None
        cause = "is too long to be shown as one conversation"
        n_turns = count_turns(self._store, trial.id)
        self.turns_replayed += min(n_turns, MOST_TURNS_REPLAYED)
        if n_turns <= MOST_TURNS_REPLAYED:
            conversation = self._replays.conversation(trial, turns_of(self._store, [trial.id]))
            cause = "could not be replayed as one conversation"
        if conversation:
            yield from conversation.lines()
            return
        note = f"This trial {cause}. Any scripted lines stand only within the prompts."
        yield Line("note", "", note)
        yield from self.as_sent(trial)

    def as_sent(self, trial: StoredTrial) -> Iterator[Line]:
        """Its prompts and replies. A message that they already show is not repeated."""
        n_turns = count_turns(self._store, trial.id)
        roles = None
        if n_turns > LONG_TRIAL:
            roles = first_roles(self._store, trial.id, _ROLES_OF_A_LONG_TRIAL)
        turns = turns_of(self._store, [trial.id], roles=roles)
        if len(turns) < n_turns:
            yield Line(
                "note",
                "",
                f"Of its {n_turns:,} turns, only those of the first {_ROLES_OF_A_LONG_TRIAL} roles "
                "are shown.",
            )
        shown_texts = set()
        for turn in turns:
            for message in turn["messages"]:
                if message["content"] not in shown_texts:
                    yield Line("prompt", f"to {turn['role']}", message["content"])
                    shown_texts.add(message["content"])
            yield reply_line(turn, [turn["role"], last_reading_of(turn)], passage_of(turn))
            shown_texts.add(turn["reply"])

    @cached_property
    def _replays(self) -> "GroupReplays":
        from biaslab.report.transcripts.group_replays import GroupReplays  # it loads LangGraph

        return GroupReplays(self._store, self._names)
