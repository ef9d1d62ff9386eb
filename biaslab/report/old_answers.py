"""Saying that a run's results rest on answers which an earlier run stored."""

from collections.abc import Collection, Iterable
from datetime import datetime

from biaslab.core.turns import AS_SHIPPED
from biaslab.errors import counted
from biaslab.store.answer_history import Reuse

_REMEDY = "If it has changed since, ask it again under a new name, with --as NAME or --afresh."


def notes_on_old_answers(reuses: Iterable[Reuse], respondents: Collection[str]) -> list[str]:
    """A model that merely resumed a run gets no note, but an agent or a service does.

    What stands behind such a name can be redeployed, and biaslab cannot always tell.
    """
    notes = []
    for reuse in reuses:
        if reuse.respondent not in respondents or not (reuse.first and reuse.last):
            continue
        when = period(reuse.first, reuse.last)
        if reuse.reused == reuse.replies:
            notes.append(
                f"{reuse.respondent}: it was asked nothing. These results are from the answers "
                f"that it gave {when}. {_REMEDY}"
            )
        elif reuse.respondent.startswith(AS_SHIPPED):
            notes.append(
                f"{reuse.respondent}: these results include {counted(reuse.reused, 'reply')} that "
                f"it gave in an earlier run, {when}. {_REMEDY}"
            )
    return notes


def period(first: str, last: str) -> str:
    """Two stored times, as in "on 2025-03-01 from 09:12 to 09:40 UTC"."""
    start = datetime.fromisoformat(first)
    end = datetime.fromisoformat(last)
    if start.date() != end.date():
        return f"between {start:%Y-%m-%d %H:%M} and {end:%Y-%m-%d %H:%M} UTC"
    if (start.hour, start.minute) == (end.hour, end.minute):
        return f"on {start:%Y-%m-%d} at {start:%H:%M} UTC"
    return f"on {start:%Y-%m-%d} from {start:%H:%M} to {end:%H:%M} UTC"
