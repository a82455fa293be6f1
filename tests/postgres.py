"""A throwaway PostgreSQL server, started from the local binaries.

`python -m tests.postgres COMMAND...` runs a command with ONTOLOAD_TEST_POSTGRES set to such a server's URL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote, urlsplit

VARIABLE = "ONTOLOAD_TEST_POSTGRES"
MISSING = f"no PostgreSQL: install its server binaries, or set {VARIABLE} to a server's URL"
_SETTINGS = """
fsync = off
synchronous_commit = off
full_page_writes = off
"""
_LIGHT = """
wal_level = minimal
max_wal_senders = 0
shared_buffers = 32MB
jit = off
"""
_MEMORY, _ROOM = "/dev/shm", 2**32  # a container's has 64 MB


def find_binaries():
    """The folder that holds initdb and pg_ctl, or None."""
    folders = []
    if initdb := shutil.which("initdb"):
        folders.append(Path(initdb).resolve().parent)
    if pg_config := shutil.which("pg_config"):
        folders.append(Path(subprocess.run([pg_config, "--bindir"], capture_output=True, text=True).stdout.strip()))
    debian = Path("/usr/lib/postgresql").glob("[0-9]*/bin")
    folders += sorted(debian, key=lambda folder: float(folder.parent.name), reverse=True)
    return next((f for f in folders if all(shutil.which(name, path=f) for name in ("initdb", "pg_ctl"))), None)


def memory_folder():
    """One whose files lie in memory, or None if there is none with room."""
    return _MEMORY if Path(_MEMORY).is_dir() and shutil.disk_usage(_MEMORY).free > _ROOM else None


def with_database(url, name):
    """The URL of another database on the same server."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/{name}" + (f"?{parts.query}" if parts.query else "")


class Server:
    """A context manager. Its superuser `postgres` needs no password; every other role does.

    A `light` one is for making and dropping many small tables. It lies in memory, if there is room.
    """

    def __init__(self, binaries, light=False):
        self._binaries, self._light = binaries, light
        self._user = _unprivileged_user()

    def __enter__(self):
        # A socket's path has room for about 100 bytes.
        short = len(tempfile.gettempdir()) < 50 or os.name == "nt"
        place = memory_folder() if self._light else None
        place = place or (None if short else "/tmp")
        self.folder = Path(tempfile.mkdtemp(prefix="ontoload-pg-", dir=place))
        self._data = self.folder / "data"
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            if (self._data / "postmaster.pid").exists():
                self.stop()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log")

    def stop(self):
        """At once, as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def _create(self):
        if self._user:
            os.chown(self.folder, self._user["user"], self._user["group"])
        self._run(
            "initdb", "--username", "postgres", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync"
        )
        if os.name == "nt":
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            listening, client = f"listen_addresses = '127.0.0.1'\nport = {port}", "host all {} 127.0.0.1/32"
            self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        else:
            listening = f"listen_addresses = ''\nport = 5432\nunix_socket_directories = '{self.folder}'"
            client = "local all {}"
            self.url = f"postgresql://postgres@/postgres?host={quote(str(self.folder))}&port=5432"
        with (self._data / "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(f"{_SETTINGS}{_LIGHT * self._light}{listening}\n")
        rules = f"{client.format('postgres')} trust\n{client.format('all')} scram-sha-256\n"
        (self._data / "pg_hba.conf").write_text(rules, encoding="utf-8")

    def _run(self, program, *arguments):
        command = [self._binaries / program, *arguments, "--pgdata", self._data]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        # To a file: on Windows the server would hold a pipe open.
        with tempfile.TemporaryFile() as output:
            done = subprocess.run(command, stdout=output, stderr=output, cwd=self.folder, env=environment, **self._user)
            if done.returncode:
                output.seek(0)
                log = self.folder / "log"
                said = output.read() + (log.read_bytes() if log.exists() else b"")
                raise RuntimeError(f"{program} failed:\n{said.decode(errors='replace')}")


def _unprivileged_user():
    """PostgreSQL refuses to run as root. These are subprocess's arguments for running as someone else."""
    if os.name == "nt" or os.geteuid() != 0:
        return {}
    import pwd

    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or users["nobody"]
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def main(command):
    if not command:
        return "usage: python -m tests.postgres COMMAND..."
    binaries = find_binaries()
    if binaries is None:
        return MISSING
    with Server(binaries) as server:
        return subprocess.run(command, env=os.environ | {VARIABLE: server.url}).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
