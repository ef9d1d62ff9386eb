"""A connection to SQLite, whose rows can be read as tuples or by the names of their columns."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Values = Sequence[Any] | Mapping[str, Any]


class Database:
    """It commits nothing itself: a write belongs inside `Store.writing`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.conn = connection
        self.execute("pragma recursive_triggers = on")  # so that a replaced row counts as deleted

    def execute(self, statement: str, values: Values = ()) -> sqlite3.Cursor:
        return self.conn.execute(statement, values)

    def query(self, query: str, values: Values = ()) -> Iterator[dict[str, Any]]:
        cursor = self.execute(query, values)
        names = [column[0] for column in cursor.description]
        if len(set(names)) < len(names):
            raise ValueError(f"Two of the query's columns have one name: {', '.join(names)}")
        return (dict(zip(names, row, strict=True)) for row in cursor)

    def close(self) -> None:
        self.conn.close()
