"""The schema, as named steps. Add a step for each change, and never edit a released one."""

from datetime import UTC, datetime

from biaslab.store import schema_for_erasures, schema_for_speed
from biaslab.store.database import Database

APPLICATION_ID = 0x42494153  # "BIAS", by which a results file is told from other databases
SCHEMA_VERSION = 5

_FIRST_SCHEMA = """
create table studies (
    id integer primary key,
    name text not null,
    version integer not null,
    definition text not null,
    parts text not null,
    unique (name, version)
);
create table items (
    study integer not null references studies,
    id text not null,
    position integer not null,
    fields text not null,
    primary key (study, id)
);
create table casts (
    id integer primary key,
    key text not null unique,
    study integer not null references studies,
    respondent text not null,
    kind text not null,
    roles text not null,
    sampling text not null
);
create table scorings (
    id integer primary key,
    key text not null unique,
    scorer text not null,
    roles text not null,
    sampling text not null
);
create table trials (
    id integer primary key,
    key text not null unique,
    cast_id integer not null references casts,
    seed integer not null,
    item text not null,
    condition text not null,
    factors text not null,
    repeat integer not null,
    participant text,
    finished text
);
create index trials_by_cast on trials (cast_id);
create index trials_by_participant on trials (participant) where participant is not null;
create table requests (
    id integer primary key,
    key text not null unique,
    messages text not null,
    sent text not null,
    spans text not null
);
create table turns (
    id integer primary key,
    key text not null unique,
    request integer not null references requests,
    role text not null,
    step text not null,
    attempt integer not null,
    respondent text not null,
    participant text,
    reply text not null,
    reasoning text not null,
    finish text not null,
    status text not null,
    value text not null,
    probabilities text not null,
    input_tokens integer,
    output_tokens integer,
    seconds real,
    details text not null,
    created text not null
);
create table trial_turns (
    trial integer not null references trials,
    turn integer not null references turns,
    primary key (trial, turn)
) without rowid;
create table observations (
    id integer primary key,
    trial integer not null references trials,
    scoring integer references scorings,
    measure text not null,
    status text not null,
    value text not null,
    text text not null,
    tags text not null,
    rubric text,
    topic text
);
create index observations_by_trial on observations (trial, scoring);
create table questionnaires (
    id integer primary key,
    name text not null unique,
    study integer not null references studies,
    definition text not null,
    protocol text not null,
    asked text not null,
    models text not null
);
create table participants (
    number integer primary key,
    id text not null unique,
    questionnaire integer not null references questionnaires,
    channel text not null,
    source text not null,
    recruiter_id text,
    details text not null,
    browser text not null,
    last_browser text not null default '',
    outcome text not null,
    arm text,
    slot integer,
    page text not null default '',
    code text,
    started real not null,
    active real not null,
    unique (questionnaire, channel, recruiter_id)
);
create table pages (
    participant text not null references participants (id),
    name text not null,
    answers text not null,
    seconds real not null,
    characters integer not null,
    unique (participant, name)
);
create table scrubs_due (id integer primary key autoincrement);
create table sampled (code text primary key, stratum_size integer not null) without rowid;
create table ratings (
    code text not null references sampled,
    rater text not null,
    value real not null,
    primary key (code, rater)
) without rowid;
create table registrations (name text primary key, frozen text not null);
create table attention (key text primary key, facts text not null, arrays blob not null);
create table attended (
    trial integer not null references trials,
    turn integer not null references turns,
    analysis text not null references attention,
    primary key (trial, turn)
) without rowid;
create table warnings (
    respondent text not null,
    text text not null,
    primary key (respondent, text)
)
"""


def _create_tables(db: Database) -> None:
    # One statement at a time, since executescript would commit a half-made schema.
    for statement in _FIRST_SCHEMA.split(";"):
        db.execute(statement)
    db.execute("pragma user_version = 1")


_READINGS = """
create table readings (
    trial integer not null references trials,
    turn integer not null references turns,
    status text not null,
    value text not null,
    formatter text,
    quote text not null,
    primary key (trial, turn)
) without rowid
"""


def _add_later_readings(db: Database) -> None:
    db.execute(_READINGS)
    db.execute("alter table observations add column formatter text")
    db.execute("pragma user_version = 2")


_BATCHES = """
create table batches (
    label text primary key,
    respondent text not null,
    provider_id text,
    size integer not null,
    created text not null
);
create table batched_turns (
    turn text primary key,
    batch text not null references batches,
    request text not null,
    sent text not null,
    reply text
);
create index batched_turns_by_batch on batched_turns (batch)
"""


def _add_batches(db: Database) -> None:
    for statement in _BATCHES.split(";"):
        db.execute(statement)
    db.execute("pragma user_version = 3")


_LIVE_GROUPS = """
create table live_groups (
    id text primary key,
    questionnaire integer not null references questionnaires,
    arm text not null,
    slot integer not null,
    started real not null,
    ended real,
    stopped text,
    erasures integer not null default 0
);
create index live_groups_by_seat on live_groups (questionnaire, arm, slot);
create index live_groups_at_play on live_groups (questionnaire) where ended is null;
create table members (
    live_group text not null references live_groups,
    role text not null,
    participant text unique references participants (id),
    has_left integer not null default 0,
    last_heard text not null default '[]',
    primary key (live_group, role)
);
create table programs (
    live_group text not null references live_groups,
    name text not null,
    kind text not null,
    primary key (live_group, name, kind)
);
create table payments (
    trial integer not null references trials,
    step text not null,
    round integer not null,
    role text not null,
    status text not null,
    amount real,
    primary key (trial, step, round, role)
);
alter table participants add column waited real not null default 0;
create table lobby (
    participant text primary key references participants (id),
    joined real not null
)
"""


def _add_live_groups(db: Database) -> None:
    for statement in _LIVE_GROUPS.split(";"):
        db.execute(statement)
    for statement in (*schema_for_speed.STATEMENTS, *schema_for_erasures.STATEMENTS):
        db.execute(statement)
    db.execute("pragma user_version = 4")


def _add_patches(db: Database) -> None:
    db.execute("create table patches (key text primary key, facts text not null)")
    db.execute("pragma user_version = 5")


_STEPS = {
    "001_create_tables": _create_tables,
    "002_later_readings": _add_later_readings,
    "003_batches": _add_batches,
    "004_live_groups": _add_live_groups,
    "005_patches": _add_patches,
}

# The table in which the library sqlite-utils records steps, letter for letter. Importing that
# library would import pandas, which `show` and `export` do without.
_APPLIED_STEPS = """CREATE TABLE IF NOT EXISTS "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
)"""
_EACH_STEP_ONCE = """CREATE UNIQUE INDEX IF NOT EXISTS "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name")"""


def apply_missing_steps(db: Database) -> None:
    """The caller holds a transaction, so that a file gets all of them or none."""
    db.execute(_APPLIED_STEPS)
    db.execute(_EACH_STEP_ONCE)
    query = "select name from _sqlite_migrations where migration_set = 'biaslab'"
    applied = {name for (name,) in db.execute(query)}
    for name, step in _STEPS.items():
        if name in applied:
            continue
        step(db)
        db.execute(
            "insert into _sqlite_migrations (migration_set, name, applied_at) values (?, ?, ?)",
            ["biaslab", name, str(datetime.now(UTC))],
        )
