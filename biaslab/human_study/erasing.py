"""Erasing people from a results file at the researcher's request."""

from collections.abc import Sequence
from pathlib import Path

from biaslab.errors import InputError, StoppedError
from biaslab.human_study.participant_ids import plain_id
from biaslab.report import roster
from biaslab.store import erasure, imported_trials
from biaslab.store.people import hosted_studies
from biaslab.store.private import PrivateFile
from biaslab.store.store import Store


def erase_people(path: Path, names: Sequence[str], study: str | None) -> list[str]:
    """Returns their ids. Nobody is erased unless every name identifies exactly one person."""
    with Store.open(path) as store:
        people = []
        for name in names:
            people += _identify(store, name.strip(), study)
        left_no_trace = roster.erase(store, PrivateFile(path), people)
        if not left_no_trace:
            raise StoppedError(
                f"The rows are erased, but traces are left in {path}: another program is reading "
                "it, or the disk is full. Put that right, and run `biaslab erase` with no name."
            )
    return list(dict.fromkeys(person.id for person in people))


def _identify(store: Store, name: str, study: str | None) -> list[erasure.PersonMatch]:
    """The one person with this id or code, under each spelling of it, such as 101 and 101.0.

    `study` narrows it to a study or an imported sample.
    """
    matches = []
    for spelling in _spellings(store, name):
        matches += erasure.find(store, spelling)
    if study is not None:
        matches = [person for person in matches if _is_in(store, person, study)]
    if not matches:
        raise InputError(
            f"Nobody in {store.path} has the id, completion code or recruiter's id '{name}'. "
            "Nobody was erased. `biaslab export --table participants` lists them."
        )
    people = {(plain_id(person.id), person.study, person.respondent) for person in matches}
    if len(people) > 1:
        candidates = [f"{person.id} of {person.respondent} in {person.study}" for person in matches]
        raise InputError(
            f"'{name}' is several participants: {', '.join(candidates)}. Use one of these ids, or "
            "give the study or the imported sample as --study."
        )
    return matches


def _is_in(store: Store, person: erasure.PersonMatch, study: str) -> bool:
    """A link that serves several studies files its participants under the first of them."""
    if study in (person.study, person.respondent):
        return True
    return person.took_questionnaire and study in hosted_studies(store)[person.study].served_with


def _spellings(store: Store, name: str) -> list[str]:
    similar_ids = imported_trials.ids_that_begin_with(store, plain_id(name))
    same_ids = {each for each in similar_ids if plain_id(each) == plain_id(name)}
    return sorted({name, *same_ids})
