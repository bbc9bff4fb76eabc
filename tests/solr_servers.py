"""Real Solr servers that M3 does not own, as `--solr-url` meets them."""

import shutil
import subprocess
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
