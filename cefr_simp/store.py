"""A private file of keys and text values that survives kill -9 and can be shared between processes."""

import hashlib
import json
import sqlite3
import weakref
from pathlib import Path
from threading import Lock

from cefr_simp.errors import SetupError

FORMAT = 1
_LOCK_WAIT_SECONDS = 30
_EXCLUSIVE_WAIT_SECONDS = 0.2


def digest(value: object) -> str:
    """A key for anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


class InUse(Exception):
    """Another store has the file to itself."""


class Store:
    def __init__(self, path: Path | None, exclusive: bool = False) -> None:
        """Without a path, the store is a temporary file that goes when it is closed.

        An exclusive store locks its file until it is closed, or until its process dies.
        """
        self._name = path or "a temporary file"
        self._lock = Lock()
        wait = _EXCLUSIVE_WAIT_SECONDS if exclusive else _LOCK_WAIT_SECONDS
        try:
            if path is not None:
                # SQLite gives its side files the same permissions.
                path.touch(mode=0o600)
            self._db = sqlite3.connect(
                path or "", timeout=wait, isolation_level=None, check_same_thread=False
            )
            # The request cache has no owner to close it, and Windows cannot delete an open file.
            weakref.finalize(self, self._db.close)
            if exclusive:
                self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            if exclusive and getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUse from error
            raise self._unusable(error) from error

    def _unusable(self, error: Exception) -> SetupError:
        return SetupError(f"Cannot use {self._name} ({error}). Check that it can be written, or delete it.")

    def _prepare(self) -> None:
        (found,) = self._db.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise SetupError(f"{self._name} was written by a newer cefr-simp. Upgrade, or delete the file.")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA secure_delete = ON")
        if not found:
            self._db.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT NOT NULL)")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _run(self, statement: str, *values: str) -> str | None:
        try:
            with self._lock:
                rows = self._db.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._unusable(error) from error
        return rows[0][0] if rows else None

    def get(self, key: str) -> str | None:
        return self._run("SELECT value FROM entries WHERE key = ?", key)

    def put(self, key: str, value: str) -> None:
        self._run("INSERT OR REPLACE INTO entries VALUES (?, ?)", key, value)

    def put_if_absent(self, key: str, value: str) -> str:
        """Returns the value that the key then has."""
        self._run("INSERT OR IGNORE INTO entries VALUES (?, ?)", key, value)
        return self.get(key) or value

    def pop(self, key: str) -> str | None:
        value = self.get(key)
        self._run("DELETE FROM entries WHERE key = ?", key)
        return value

    def clear(self) -> None:
        self._run("DELETE FROM entries")
        self._run("VACUUM")
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()
