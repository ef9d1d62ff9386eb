"""Adding the questionnaires and participants of the file `other` to the file `store`."""

from collections.abc import Mapping

from biaslab.errors import InputError
from biaslab.store.reads import Row
from biaslab.store.store import Store


def merge_questionnaires(store: Store, other: Store, version_ids: Mapping[int, int]) -> None:
    """`version_ids` has, for the id of each study version in `other`, its id in `store`."""
    participants_query = "select * from participants where questionnaire = ? order by number"
    for questionnaire in list(other.db.query("select * from questionnaires")):
        other_id = questionnaire.pop("id")
        questionnaire["study"] = version_ids[questionnaire["study"]]
        people = list(other.db.query(participants_query, [other_id]))
        has_people = bool(people) or _link_has_people(other, questionnaire)
        questionnaire_id = _find_or_add_questionnaire(store, questionnaire, has_people=has_people)
        for person in people:
            del person["number"]  # the store numbers its arrivals itself
            person["questionnaire"] = questionnaire_id
            _check_took_part_once(store, person)
            _add_or_update_person(store, person)
            _add_pages(store, other, person["id"])


def _link_has_people(store: Store, questionnaire: Row) -> bool:
    """A link that serves several studies files its participants under just one of them."""
    query = """
        select 1
        from participants
        join questionnaires on questionnaires.id = participants.questionnaire
        where questionnaires.name in (select value from json_each(?))
        limit 1
    """
    return store.exists(query, questionnaire["served_with"])


def _find_or_add_questionnaire(store: Store, questionnaire: Row, *, has_people: bool) -> int:
    name = questionnaire["name"]
    matches = store.rows("select id, study, asked from questionnaires where name = ?", name)
    if not matches:
        return store.insert("questionnaires", questionnaire)
    [(questionnaire_id, version, questions_hash)] = matches
    is_same = version == questionnaire["study"] and questions_hash == questionnaire["asked"]
    # A questionnaire that nobody came to brings no answers that could be mixed with the store's.
    if has_people and not is_same:
        raise InputError(
            f"Both files have a questionnaire {name}, but they differ in what they "
            "ask or whom they exclude. Nothing was merged."
        )
    return int(questionnaire_id)


def _check_took_part_once(store: Store, person: Row) -> None:
    under_another_id = """
        select 1
        from participants
        where questionnaire = ? and channel = ? and recruiter_id = ? and id != ?
    """
    recruiter_id = person["recruiter_id"]
    values = (person["questionnaire"], person["channel"], recruiter_id, person["id"])
    if store.exists(under_another_id, *values):
        raise InputError(f"{recruiter_id} took part in both files. Erase them from one.")


def _add_or_update_person(store: Store, person: Row) -> None:
    """Someone who is under way or has declined in the store is brought up to date.

    An older record changes nothing, and nor does a refusal.
    """
    matches = store.rows("select active from participants where id = ?", person["id"])
    if not matches:
        store.insert("participants", person)
        return
    [(last_active_here,)] = matches
    if person["active"] < last_active_here or person["outcome"] == "no-consent":
        return
    assignments = ", ".join(f"{column} = ?" for column in person)
    statement = f"""
        update participants
        set {assignments}
        where id = ? and outcome in ('started', 'no-consent')
    """
    store.execute(statement, *person.values(), person["id"])


def _add_pages(store: Store, other: Store, participant: str) -> None:
    for page in other.rows("select * from pages where participant = ? order by rowid", participant):
        store.execute("insert or ignore into pages values (?, ?, ?, ?, ?)", *page)
