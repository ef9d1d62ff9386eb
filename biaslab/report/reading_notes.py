"""What a report says about replies that were not read, or were read anew."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from biaslab.agents.quoting import is_prose
from biaslab.analysis.grouping import Row, Studies
from biaslab.analysis.live_groups import are_live
from biaslab.core.answers import UNREAD
from biaslab.core.changes import Change
from biaslab.errors import counted, listed
from biaslab.report.analysis import Analysis

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_TWO_READINGS = re.compile(r"[1-9]\d{0,2}\.\d{3}|\d+,\d+")
_ONE_REPLY = ["study", "version", "cast", "sampling", "item", "condition", "repeat", "seed", "text"]
_LONGEST_EXCERPT = 60


def notes_on_unread(analysis: Analysis, db: Path | None) -> list[str]:
    """How many of the models' replies wait for a formatter or a locale, and the command for it."""
    replies = _unread_replies(analysis.observations)
    replies += _unread_replies(analysis.comprehension_answers)
    command = f"biaslab score {shlex.quote(str(db))}"
    undecided = [each for each in replies if _is_decided_by_tool(each, analysis.studies)]
    replies = [each for each in replies if not _is_decided_by_tool(each, analysis.studies)]
    return [
        *_notes_on_decisions(undecided),
        *_note_on_prose(replies, command),
        *_notes_on_numbers(replies, analysis.studies, command),
    ]


def _is_decided_by_tool(reply: Row, studies: Studies) -> bool:
    study = studies.get((reply["study"], reply["version"]))
    return study is not None and study.decision is not None


def _notes_on_decisions(replies: list[Row]) -> list[str]:
    """No formatter can help with these."""
    notes = []
    for study, count in Counter(reply["study"] for reply in replies).items():
        notes.append(
            f"{study}: {counted(count, 'reply', 'are')} unread, with no deciding call that gives "
            "one valid answer. If a reply in words with no call is a decision too, give its value "
            "as `otherwise` under `decision`."
        )
    return notes


def _unread_replies(observations: pd.DataFrame) -> list[Row]:
    unread = observations[observations["status"].isin(UNREAD)]
    unread = unread[unread["scoring"].isna() & unread["participant"].isna()]
    unread = unread[~are_live(unread)]  # `score` does not replay a trial that people were in
    # One reply may give several observations.
    unread = unread.assign(levels=unread["factors"].map(str), labels=unread["tags"].map(str))
    return unread.drop_duplicates([*_ONE_REPLY, "levels", "labels"]).to_dict("records")


def _note_on_prose(replies: list[Row], command: str) -> list[str]:
    prose = [reply for reply in replies if is_prose(reply["text"]) and pd.isna(reply["formatter"])]
    if not prose:
        return []
    names = listed(dict.fromkeys(reply["study"] for reply in prose))
    return [
        f"{names}: {counted(len(prose), 'reply', 'are')} unread, since the rules read only what is "
        f"marked or bare. A chat model can read prose, as the formatter: {command} --scorer MODEL"
    ]


def _notes_on_numbers(replies: list[Row], studies: Studies, command: str) -> list[str]:
    numbers_by_study: dict[str, list[str]] = {}
    for reply in replies:
        has_locale = studies[reply["study"], reply["version"]].locale
        numbers = _DIGITS.findall(reply["text"])
        # A reply with several numbers, as in a range, is ambiguous in every locale.
        has_two_readings = len(numbers) == 1 and _TWO_READINGS.fullmatch(numbers[0])
        if has_two_readings and reply["status"] == "ambiguous" and not has_locale:
            numbers_by_study.setdefault(reply["study"], []).append(numbers[0])
    return [
        f"{study}: {counted(len(numbers), 'reply', 'are')} ambiguous, with a number such as "
        f"{numbers[0]}, whose value depends on the decimal mark. State the study's `locale`, "
        f"such as en or de: {command} --study {study} --set locale=LOCALE"
        for study, numbers in numbers_by_study.items()
    ]


def notes_on_rereading(kept: Counter[str], not_replayed: Counter[str]) -> list[str]:
    """Both count by study: replies whose reading stays, and trials that could not be replayed."""
    notes = []
    for study, count in kept.items():
        if count:
            notes.append(
                f"{study}: {counted(count, 'reply', 'are')} read otherwise today, but the protocol "
                "acted on the first reading, which stays."
            )
    for study, count in not_replayed.items():
        notes.append(
            f"{study}: {counted(count, 'trial', 'were')} not read again, since the study as it is "
            "now does not replay as it ran."
        )
    return notes


def lines_on_changes(changes: Sequence[Change]) -> Iterator[str]:
    """A count, and a line for each observation that changed."""
    if not changes:
        yield "No reading changed."
        return
    yield f"{counted(len(changes), 'observation')} changed:"
    for change in changes:
        levels = [f"{factor}={level}" for factor, level in change.factors.items()]
        where = [change.study, change.respondent, change.item, change.condition, *levels]
        before = _outcome(change.status_before, change.value_before)
        after = _outcome(change.status, change.value)
        if change.read_by:
            after += f", by the {change.read_by}"
        yield (
            f"  {' · '.join(where)} · repeat {change.repeat} · {change.measure}: "
            f"{before} → {after}  {_excerpt(change.text)}"
        )


def _outcome(status: str | None, value: object) -> str:
    if value is None:
        return status or "(none)"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, tuple):
        return ",".join(value)
    return str(value)


def _excerpt(text: str) -> str:
    text = " ".join(text.split())
    if len(text) > _LONGEST_EXCERPT:
        text = text[:_LONGEST_EXCERPT] + "…"
    return f'"{text}"' if text else ""
