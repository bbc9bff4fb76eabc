"""Real Solr servers that M3 does not own, as `--solr-url` meets them."""

import select
import shutil
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager

import requests

from m3.wikipedia.search.solr import launch

PASSWORD = "pass/wörd"


@contextmanager
def stock_solr(folder):
    """One node with Solr's own default configuration, behind a password."""
    prefix = launch.install(folder)
    shutil.copytree(next(prefix.glob("*/*solr*/server/solr")), folder, dirs_exist_ok=True)
    (folder / "security.json").write_text(launch.security_settings(PASSWORD))
    with _running(prefix, folder) as url:
        yield url


@contextmanager
def solr_cloud(folder):
    """One node with its own ZooKeeper. M3_SOLR_SHARDS says how many shards M3 makes on it."""
    prefix = launch.install(folder)
    shutil.copytree(next(prefix.glob("*/*solr*/server/solr")), folder, dirs_exist_ok=True)
    zookeeper = launch.free_port()
    (folder / "zoo.cfg").write_text(
        f"clientPort={zookeeper}\nclientPortAddress=127.0.0.1\nadmin.enableServer=false\n"
    )
    with _running(prefix, folder, "-DzkRun", "-Dhost=127.0.0.1") as url:
        yield url


@contextmanager
def _running(prefix, folder, *options):
    port = launch.free_port()
    url = f"http://127.0.0.1:{port}/solr"
    command = launch.java_command(prefix, folder, port, *options)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, **quiet) as java:
        try:
            while not _answers(url):
                assert java.poll() is None, "Solr did not start"
                time.sleep(0.1)
            yield url
        finally:
            java.kill()


def _answers(url):
    try:
        auth = (launch.USER, PASSWORD.encode())
        return requests.get(f"{url}/admin/info/system", auth=auth, timeout=60).ok
    except requests.ConnectionError:
        return False


@contextmanager
def overheard(home):
    """Sends backends that join this home's private Solr through a relay. Gives what they say."""
    address_file, heard = home / "solr" / "address", bytearray()
    address = address_file.read_text()
    start, _, port = address.rpartition(":")

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", int(port))) as solr:
                other = {self.request: solr, solr: self.request}
                while data := (source := select.select([*other], [], [])[0][0]).recv(65536):
                    heard.extend(data if source is self.request else b"")
                    other[source].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        address_file.write_text(f"{start}:{relay.server_address[1]}")
        try:
            yield heard
        finally:
            address_file.write_text(address)
            relay.shutdown()
