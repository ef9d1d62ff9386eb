"""The SQLite results file: schema, migrations, reads, writes and export."""
