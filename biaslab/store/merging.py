"""Adding the whole of one results file to another."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from biaslab.core.hashing import digest
from biaslab.core.trials import Cast, TrialId
from biaslab.errors import InputError
from biaslab.store.definitions import add_cast, all_casts, positions_of, study_of, version_of
from biaslab.store.store import Store
from biaslab.store.trials import add_trial

Ids = Mapping[int, int]
_TURN = """role, step, attempt, respondent, participant, reply, reasoning, finish, status, value,
    probabilities, input_tokens, output_tokens, seconds, details, created"""
_OBSERVATION = "measure, status, value, text, tags, rubric, topic"


def merge(store: Store, other: Store) -> Counter[str]:
    """All or nothing. What the store has already stays as it is. Counts what became of trials."""
    with store.writing(), other.snapshot():
        versions = {
            id_: version_of(store, study_of(other, id_), json.loads(parts))
            for id_, parts in other.rows("select id, parts from studies order by id")
        }
        _keep_places(store, other, versions)
        _participants(store, other, versions)
        scorings = {
            row.pop("id"): store.id_of("scorings", row.pop("key"), row)
            for row in list(other.db.query("select * from scorings"))
        }
        counts: Counter[str] = Counter()
        for (id_,), cast in zip(
            other.rows("select id from casts order by id"), all_casts(other), strict=True
        ):
            # A cast's key holds the row of its version, and a trial's key holds the cast's.
            moved = Cast.model_validate(cast.model_dump() | {"version": versions[cast.version]})
            add_cast(store, moved)
            query = """select id, finished, seed, item, condition, factors, repeat, participant
                from trials where cast_id = ? order by id"""
            for old, finished, seed, item, condition, factors, *rest in other.rows(query, id_):
                trial = TrialId(moved.key, seed, item, condition, json.loads(factors), *rest)
                counts[_trial(store, other, old, trial, finished, scorings)] += 1
        _records(store, other)
    return counts


def _keep_places(store: Store, other: Store, versions: Ids) -> None:
    """Of items with no trial here yet, since the order of their options follows from it."""
    for old, new in versions.items():
        tried = {
            item
            for (item,) in store.rows(
                "select distinct item from trials join casts on casts.id = cast_id where study = ?",
                new,
            )
        }
        for item, position in positions_of(other, old).items():
            if item not in tried:
                store.rows(
                    "update items set position = ? where study = ? and id = ?", position, new, item
                )


def _trial(
    store: Store, other: Store, old: int, trial: TrialId, finished: str | None, scorings: Ids
) -> str:
    known = store.rows("select id, finished from trials where key = ?", trial.key)
    new, was_finished = known[0] if known else (add_trial(store, trial), None)
    observed = (
        f"select {_OBSERVATION} from observations where trial = ? and scoring is ? order by id"
    )
    if (
        was_finished
        and finished
        and store.rows(observed, new, None) != other.rows(observed, old, None)
    ):
        return "conflicting"
    query = """select turns.key, requests.key, messages, sent, spans, reply from trial_turns
        join turns on turns.id = turn join requests on requests.id = request
        where trial = ? order by turns.id"""
    if finished or not was_finished:
        for key, request, messages, sent, spans, reply in other.rows(query, old):
            _turn(
                store,
                other,
                new,
                key,
                reply,
                request,
                {"messages": messages, "sent": sent, "spans": spans},
            )
    for (scoring,) in other.rows("select distinct scoring from observations where trial = ?", old):
        own = scoring and scorings[scoring]
        for row in [] if store.rows(observed, new, own) else other.rows(observed, old, scoring):
            values = dict(zip(_OBSERVATION.split(", "), row, strict=True))
            store.insert("observations", values | {"trial": new, "scoring": own})
    store.rows("update trials set finished = ? where id = ? and finished is null", finished, new)
    attended = "select key, analysis from attended join turns on id = turn where trial = ?"
    for key, analysis in other.rows(attended, old):
        [row] = other.rows("select * from attention where key = ?", analysis)
        store.rows("insert or ignore into attention values (?, ?, ?)", *row)
        link = """insert or ignore into attended select ?, id, ? from turns where key = ?"""
        store.rows(link, new, analysis, key)
    return "there already" if was_finished or (known and not finished) else "added"


def _turn(
    store: Store,
    other: Store,
    trial: int,
    key: str,
    reply: str,
    request: str,
    asked: dict[str, Any],
) -> None:
    [row] = other.db.query(f"select {_TURN} from turns where key = ?", [key])
    known = store.rows("select reply from turns where key = ?", key)
    if known and known[0][0] != reply:
        # The two files got different replies to one question, and this trial rests on its own.
        key = digest(key, reply)
    turn = store.id_of("turns", key, row | {"request": store.id_of("requests", request, asked)})
    store.rows("insert or ignore into trial_turns values (?, ?)", trial, turn)


def _participants(store: Store, other: Store, versions: Ids) -> None:
    for hosted in list(other.db.query("select * from questionnaires")):
        old, hosted["study"] = hosted.pop("id"), versions[hosted["study"]]
        people = list(
            other.db.query(
                "select * from participants where questionnaire = ? order by number", [old]
            )
        )
        known = store.rows(
            "select id, study, asked from questionnaires where name = ?", hosted["name"]
        )
        if known and people and known[0][1:] != (hosted["study"], hosted["asked"]):
            raise InputError(
                f"Both files have a questionnaire {hosted['name']}, but they differ in what they "
                "ask or whom they exclude. Nothing was merged."
            )
        new = known[0][0] if known else store.insert("questionnaires", hosted)
        for person in people:
            _person(store, other, person | {"questionnaire": new})


def _person(store: Store, other: Store, person: dict[str, Any]) -> None:
    """Someone who was under way in an earlier copy of the file is brought up to date."""
    del person["number"]
    twin = """select 1 from participants
        where questionnaire = ? and channel = ? and recruiter_id = ? and id != ?"""
    if store.rows(twin, *(person[k] for k in ("questionnaire", "channel", "recruiter_id", "id"))):
        raise InputError(f"{person['recruiter_id']} took part in both files. Erase them from one.")
    known = store.rows("select active from participants where id = ?", person["id"])
    if not known:
        store.insert("participants", person)
    elif person["active"] >= known[0][0] and person["outcome"] != "no-consent":
        changes = ", ".join(f"{name} = ?" for name in person)
        query = f"""update participants set {changes}
            where id = ? and outcome in ('started', 'no-consent')"""
        store.rows(query, *person.values(), person["id"])
    for page in other.rows(
        "select * from pages where participant = ? order by rowid", person["id"]
    ):
        store.rows("insert or ignore into pages values (?, ?, ?, ?, ?)", *page)


def _records(store: Store, other: Store) -> None:
    for name, frozen in other.rows("select * from registrations"):
        if store.rows("select 1 from registrations where name = ? and frozen != ?", name, frozen):
            raise InputError(
                f"The files have different registrations of {name}. Nothing was merged."
            )
    for table in ("registrations", "sampled", "ratings", "warnings"):
        for row in other.rows(f"select * from {table}"):
            store.rows(f"insert or ignore into {table} values ({', '.join('?' * len(row))})", *row)
