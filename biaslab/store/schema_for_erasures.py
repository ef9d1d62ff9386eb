"""What lets an erasure travel with a merge, and find its rows at once. A part of schema step 4."""

STATEMENTS: tuple[str, ...] = (
    "create table erased_imports (mark text primary key) without rowid",
    # Before SQLite deletes a turn or a request, it looks for the rows that refer to it.
    "create index if not exists turns_by_request on turns (request)",
    "create index if not exists trial_turns_by_turn on trial_turns (turn)",
    "create index if not exists readings_by_turn on readings (turn)",
    "create index if not exists attended_by_turn on attended (turn)",
    # A researcher may type any of these, in either case.
    "create index participants_by_any_case_id on participants (upper(id))",
    "create index participants_by_any_case_code on participants (upper(code))",
    "create index participants_by_any_case_recruiter_id on participants (upper(recruiter_id))",
)
