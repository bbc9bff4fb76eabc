"""Starting at login, on Linux and macOS. tests/windows has the registry."""

import os
import plistlib
import shutil
import socket
import subprocess
import sys

import pytest
import service_manager
from backends import m3, serving, wait_for

from m3.wikipedia.search.solr.launch import free_port
from m3_server.autostart.job import Job
from m3_server.service.running import paired_backend

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
UNIT = ".config/systemd/user/m3.service"


@pytest.fixture
def user(tmp_path, monkeypatch):
    """The folder of a user who has a service manager."""
    service_manager.install(tmp_path / "bin")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    yield tmp_path
    subprocess.run(["systemctl", "--user", "disable", "--now", "m3.service"], check=True)


@pytest.fixture
def home(user):
    return user / 'Zoë\'s "M3" at 100% \\ $HOME'


def turn_on(home, port=None, **variables):
    return m3(home, "autostart", "on", "--no-download", "--port", port or free_port(), **variables)


@on_linux
def test_on_status_on_again_and_off(user, home):
    assert "Autostart is off" in m3(home, "autostart", "status").stdout
    for port in (free_port(), free_port()):
        assert f"127.0.0.1:{port}/welcome/" in turn_on(home, port).stdout
    status = m3(home, "autostart", "status").stdout
    assert f"Autostart is on, from {user / UNIT}" in status
    assert f"running at http://127.0.0.1:{port}" in status

    assert m3(home, "autostart", "off").returncode == 0
    assert not (user / UNIT).exists()
    assert paired_backend(home) is None


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_no_fault_in_the_unit(user, home, monkeypatch):
    from m3_server.autostart.systemd import Systemd

    (python := user / "my 100% python").symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("M3_SOLR_URL", "http://solr.example")
    Systemd().turn_on(Job(home, ["serve"]), start_now=False)
    assert "solr.example" not in (user / UNIT).read_text("utf-8")

    command = ["systemd-analyze", "--user", "verify", user / UNIT]
    variables = os.environ | {"XDG_RUNTIME_DIR": str(user)}
    verdict = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert verdict.returncode == 0
    assert "m3.service" not in verdict.stdout + verdict.stderr


@on_linux
def test_a_backend_in_a_terminal_goes_on_and_the_users_own_unit_is_kept(user, home):
    (user / UNIT).parent.mkdir(parents=True)
    (user / UNIT).write_text(own := "[Service]\nExecStart=m3 serve --solr\n")
    with serving(home) as served:
        assert f"at {served.url} serves until you stop it" in turn_on(home).stdout
    assert (user / "enabled").exists()
    assert not (user / "pid").exists()
    assert (user / f"{UNIT}.old").read_text() == own


@on_linux
def test_what_cannot_start_is_named_and_leaves_no_unit(user, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in turn_on(home, taken.getsockname()[1]).stderr
    assert "there is no systemctl" in turn_on(home, PATH=str(user)).stderr
    assert not (user / UNIT).exists()


@on_linux
def test_a_port_that_is_taken_leaves_the_working_job(user, home):
    turn_on(home, port := free_port())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in turn_on(home, taken.getsockname()[1]).stderr
    assert (user / UNIT).exists()
    assert paired_backend(home) == f"http://127.0.0.1:{port}"
    assert turn_on(home, port).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
def test_the_launch_agent(user, home):
    from m3_server.autostart.launchd import Launchd

    launchd, port = Launchd(), free_port()
    launchd.turn_on(Job(home, ["serve", "--no-download", "--port", str(port)]), start_now=True)
    agent = plistlib.loads((user / "Library/LaunchAgents/local.m3.plist").read_bytes())
    assert (agent["Label"], agent["RunAtLoad"], launchd.is_on()) == ("local.m3", True, True)
    assert wait_for(lambda: paired_backend(home)) == f"http://127.0.0.1:{port}"

    launchd.turn_off()
    assert (launchd.is_on(), paired_backend(home)) == (False, None)
