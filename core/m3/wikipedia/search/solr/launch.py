"""Installs Solr and Java, and lays out a Solr home that only its owner can use."""

import hashlib
import json
import logging
import os
import secrets
import shutil
import socket
from base64 import b64encode
from pathlib import Path

from m3.base import conda
from m3.base.home import downloads_folder
from m3.base.system import ascii_path
from m3.wikipedia.search.solr.collection import CONFIGURATION
from m3.wikipedia.search.solr.connection import DEFAULT_COLLECTION

PACKAGES = ("apache-solr=9.10.1", "openjdk=21")
USER = "m3"
# Even Solr's warnings may quote a query.
_NO_LOGS = '<Configuration><Loggers><Root level="off"/></Loggers></Configuration>'

log = logging.getLogger("m3")


def is_installed(home: Path) -> bool:
    return conda.is_installed(PACKAGES, downloads_folder(home) / "solr")


def install(home: Path) -> Path:
    if not is_installed(home):
        log.info("Fetching Solr and Java, once (1 GB on disk).")
    conda.install(PACKAGES, prefix := downloads_folder(home) / "solr")
    return prefix.resolve()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def lay_out(solr_home: Path, password: str) -> None:
    core = solr_home / DEFAULT_COLLECTION
    shutil.copytree(CONFIGURATION, core / "conf", dirs_exist_ok=True)
    (core / "core.properties").write_text(f"name={DEFAULT_COLLECTION}\nm3.updateLog=false\n")
    (solr_home / "solr.xml").write_text('<solr><metrics enabled="false"/></solr>')
    (solr_home / "security.json").write_text(security_settings(password))


def security_settings(password: str) -> str:
    salt = secrets.token_bytes(32)
    digest = hashlib.sha256(hashlib.sha256(salt + password.encode()).digest()).digest()
    authentication = {
        "class": "solr.BasicAuthPlugin",
        "blockUnknown": True,
        "credentials": {USER: f"{b64encode(digest).decode()} {b64encode(salt).decode()}"},
    }
    return json.dumps({"authentication": authentication})


def java_command(prefix: Path, solr_home: Path, port: int, *options: str) -> list[str]:
    """Java itself, not Solr's script, which opens a port for stopping and logs every request."""
    prefix, solr_home = ascii_path(prefix), ascii_path(solr_home)
    server = next(prefix.glob("*/*solr*/server"))
    java_home = (prefix / "Library" if os.name == "nt" else prefix) / "lib" / "jvm"
    (solr_home / "log4j2.xml").write_text(_NO_LOGS)
    (solr_home / "tmp").mkdir(exist_ok=True)
    properties = {
        "solr.jetty.host": "127.0.0.1",
        "jetty.port": port,
        "jetty.home": server,
        "jetty.base": server,
        "solr.install.dir": server.parent,
        "solr.solr.home": solr_home,
        "solr.log.dir": solr_home / "tmp",
        "java.io.tmpdir": solr_home / "tmp",
        "log4j.configurationFile": (solr_home / "log4j2.xml").as_uri(),
        "disableAdminUI": "true",
    }
    return [
        str(java_home / "bin" / "java"),
        "-Xms256m",
        "-Xmx1g",
        "-XX:+UseParallelGC",
        # The optimising compiler would spend more on the first dozen requests than they do.
        "-XX:TieredStopAtLevel=1",
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:+SuppressFatalErrorMessage",  # A crash report would hold pieces of memory.
        *(f"-D{name}={value}" for name, value in properties.items()),
        *options,
        "-jar",
        str(server / "start.jar"),
        "--module=http",
    ]
