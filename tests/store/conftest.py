import sqlite3
from contextlib import suppress

import pytest


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """As on the tests' PostgreSQL server. No test here cuts the power."""
    connect = sqlite3.connect

    def unsynced(*given, **how):
        connection = connect(*given, **how)
        with suppress(sqlite3.Error):  # it is locked or no database, which is for the product to find
            connection.execute("PRAGMA synchronous = OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", unsynced)
