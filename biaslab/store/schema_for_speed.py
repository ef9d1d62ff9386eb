"""Indexes and counters that keep a page's cost flat, and the columns for a link's studies.

A part of schema step 4. Triggers keep the counters, so they hold whoever writes a participant:
a server, a merge or an erasure. They count each draw apart. A draw is the arm in the participant's
own questionnaire (named ''), the order of a link's studies ('order'), or the arm in one of its
further studies ('study NAME').
"""

_COLUMNS = (
    "alter table questionnaires add column served_with text not null default '[]'",
    "alter table participants add column study_order text",
    "alter table participants add column further_seats text",
)
_TABLES = (
    """
    create table arm_counts (
        questionnaire integer not null,
        draw text not null,
        arm text not null,
        seated integer not null,
        finished integer not null,
        primary key (questionnaire, draw, arm)
    ) without rowid
    """,
    """
    create table slot_counts (
        questionnaire integer not null,
        draw text not null,
        arm text not null,
        slot integer not null,
        finished integer not null,
        primary key (questionnaire, draw, arm, slot)
    ) without rowid
    """,
)
_INDEXES = (
    """
    create index unfinished_slots on slot_counts (questionnaire, draw, arm, slot)
    where finished = 0
    """,
    "create index under_way on participants (questionnaire, active) where outcome = 'started'",
    # An index is sorted by row id last, so this one has a person's pages in the order answered.
    "create index pages_in_order on pages (participant)",
)


def _counting(row: str, step: int) -> str:
    """For a trigger: add `step` to the counts of each seat of its `new` or `old` row."""
    seats = f"""
        select '' as draw, {row}.arm as arm, {row}.slot as slot
        union all
        select 'order', {row}.study_order, null
        union all
        select 'study ' || key, json_extract(value, '$.arm'), json_extract(value, '$.slot')
        from json_each({row}.further_seats)
    """
    finished = f"case {row}.outcome when 'finished' then {step} else 0 end"
    return f"""
        insert into arm_counts
        select {row}.questionnaire, draw, arm, {step}, {finished}
        from ({seats})
        where arm is not null
        on conflict do update
        set seated = seated + excluded.seated, finished = finished + excluded.finished;

        insert into slot_counts
        select {row}.questionnaire, draw, arm, slot, {finished}
        from ({seats})
        where arm is not null and slot is not null
        on conflict do update set finished = finished + excluded.finished;
    """


_TRIGGERS = (
    f"create trigger count_added after insert on participants begin {_counting('new', 1)} end",
    f"create trigger count_deleted after delete on participants begin {_counting('old', -1)} end",
    f"""
    create trigger count_changed
    after update of questionnaire, outcome, arm, slot, study_order, further_seats on participants
    begin {_counting("old", -1)} {_counting("new", 1)} end
    """,
)
_COUNT_EARLIER_PEOPLE = (
    """
    insert into arm_counts
    select questionnaire, '', arm, count(*), sum(outcome = 'finished')
    from participants
    where arm is not null
    group by questionnaire, arm
    """,
    """
    insert into slot_counts
    select questionnaire, '', arm, slot, sum(outcome = 'finished')
    from participants
    where arm is not null and slot is not null
    group by questionnaire, arm, slot
    """,
)

STATEMENTS: tuple[str, ...] = (*_COLUMNS, *_TABLES, *_INDEXES, *_COUNT_EARLIER_PEOPLE, *_TRIGGERS)
