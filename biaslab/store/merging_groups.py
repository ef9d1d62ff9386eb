"""Adding the live groups and the lobby of the file `other` to the file `store`.

The questionnaires and their participants have been added already.
"""

from biaslab.errors import InputError
from biaslab.store.reads import Row
from biaslab.store.store import Store


def merge_live_groups(store: Store, other: Store) -> None:
    """Of a group that both files have, whatever has happened in either holds."""
    ids_here = dict(store.rows("select name, id from questionnaires"))
    names_there = dict(other.rows("select id, name from questionnaires"))
    for group in other.db.query("select * from live_groups order by rowid"):
        group["questionnaire"] = ids_here[names_there[group["questionnaire"]]]
        _add_or_update_group(store, group)
    for member in other.db.query("select * from members order by rowid"):
        _add_or_update_member(store, member)
    for program in other.rows("select live_group, name, kind from programs order by rowid"):
        store.execute("insert or ignore into programs values (?, ?, ?)", *program)
    _count_erasures(store)
    _merge_lobby(store, other)


def _add_or_update_group(store: Store, group: Row) -> None:
    if not store.exists("select 1 from live_groups where id = ?", group["id"]):
        store.insert("live_groups", group)
        return
    # How a group ended here stands, as do the observations of a trial that is finished here.
    statement = """
        update live_groups
        set ended = ?, stopped = coalesce(stopped, ?)
        where id = ? and ended is null
    """
    store.execute(statement, group["ended"], group["stopped"], group["id"])


def _add_or_update_member(store: Store, member: Row) -> None:
    in_another_group = "select 1 from members where participant = ? and live_group != ?"
    if store.exists(in_another_group, member["participant"], member["live_group"]):
        raise InputError(
            f"{member['participant']} was in one group in one file, and in another group in the "
            "other, as happens if a backup is served. Erase them from one. Nothing was merged."
        )
    seat = (member["live_group"], member["role"])
    if not store.exists("select 1 from members where live_group = ? and role = ?", *seat):
        store.insert("members", member)
        return
    statement = """
        update members
        set has_left = max(has_left, ?), last_heard = coalesce(nullif(last_heard, '[]'), ?)
        where live_group = ? and role = ?
    """
    store.execute(statement, member["has_left"], member["last_heard"], *seat)


def _count_erasures(store: Store) -> None:
    """Counted and not added up, since both files may know of the same erasure."""
    statement = """
        update live_groups
        set erasures = (
            select count(*) from members where live_group = live_groups.id and participant is null
        )
    """
    store.execute(statement)


def _merge_lobby(store: Store, other: Store) -> None:
    for waiting in other.db.query("select * from lobby"):
        if not store.exists("select 1 from lobby where participant = ?", waiting["participant"]):
            store.insert("lobby", waiting)
    no_longer_waiting = """
        delete from lobby
        where participant in (select participant from members)
            or participant in (select id from participants where outcome != 'started')
    """
    store.execute(no_longer_waiting)
