"""A home's database as `pg_dump` writes it, so that its tables, policies and functions are those of its release."""

import gzip
import re

DUMP = "database.sql.gz"


def move_to_dump(world):
    """Migrate a home to a throwaway server, and leave that database's dump in the home."""
    from postgres_server import NO_SYNCS, PostgresServer, changed

    storage = world.router.admin().storage
    with PostgresServer(**NO_SYNCS) as server:
        storage.migrate(storage.plan_migrate(url := server.create_database()))
        source = changed(server.admin_url, dbname=url.rpartition("/")[2])
        # The nodes' rows name this machine.
        sql = server.run("pg_dump", "--no-owner", "--inserts", "--exclude-table-data=bulkhead.nodes", source)
    sql = re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout ).*", "", sql)  # for psql, and for newer servers
    (world.home / DUMP).write_bytes(gzip.compress(sql.encode(), mtime=0))


def load_dump(home, url):
    """Load it as the database's owner."""
    import psycopg

    with psycopg.connect(url) as connection:
        connection.execute(gzip.decompress((home / DUMP).read_bytes()))
