"""The Solr that M3 runs itself. All the processes of one home share it, and the last stops it."""

import secrets
import threading
import time
import weakref
from contextlib import closing, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from m3.base.children import python_command, start_child
from m3.wikipedia.search import SearchUnavailable
from m3.wikipedia.search.solr import launch, supervisor
from m3.wikipedia.search.solr.connection import Address, Connection

_START_SECONDS = 120


class PrivateSolr:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home.resolve() / "solr"
        lease = self._folder / supervisor.LEASES / secrets.token_hex(8)
        self._lease = FileLock(lease, thread_local=False)
        self.close = weakref.finalize(self, _leave, self._folder, self._lease)

    def start(self) -> Address:
        """Joins the running Solr, or starts one."""
        prefix = launch.install(self._home)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._folder / supervisor.CHANGING):
            if not self.close.alive:
                raise SearchUnavailable("Solr has been stopped.")
            if not self._lease.is_locked:
                self._lease.acquire()
            if not self._is_running():
                self._launch(prefix)
            address = Address.parse((self._folder / "address").read_text())
        self._wait_for(address)
        return address

    def _is_running(self) -> bool:
        return supervisor.is_locked(self._folder / supervisor.RUNNING)

    def _launch(self, prefix: Path) -> None:
        port, password = launch.free_port(), secrets.token_urlsafe(32)
        launch.lay_out(self._folder, password)
        (self._folder / "address").write_text(f"http://{launch.USER}:{password}@127.0.0.1:{port}")
        java = launch.java_command(prefix, self._folder, port)
        command = python_command(supervisor.__name__, str(self._folder), *java)
        with (self._folder / "java.log").open("wb") as output:
            process = start_child(command, stdout=output, stderr=output, cwd=self._folder)
        threading.Thread(target=process.wait, daemon=True).start()
        while process.returncode is None and not self._is_running():
            time.sleep(0.02)

    def _wait_for(self, address: Address) -> None:
        deadline = time.monotonic() + _START_SECONDS
        with closing(Connection(address)) as connection:
            while self._is_running() and time.monotonic() < deadline:
                with suppress(SearchUnavailable), connection.collection(_START_SECONDS) as solr:
                    solr.search("id:none")
                    return
                time.sleep(0.1)
        raise SearchUnavailable(
            f"Solr did not start. See java.log in {self._folder}, or delete that folder."
        )


def _leave(folder: Path, lease: BaseFileLock) -> None:
    if not lease.is_locked:
        return
    with FileLock(folder / supervisor.CHANGING):
        lease.release()
        is_last = not supervisor.is_leased(folder)
    if is_last:
        with suppress(Timeout), FileLock(folder / supervisor.RUNNING, timeout=5):
            pass
