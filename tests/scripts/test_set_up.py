"""Which machines scripts/run serves, and how it makes its environment."""

import os
import platform
import re
import shutil
import subprocess
import sys
from importlib import metadata
from itertools import product
from pathlib import Path

import pytest
from uv import find_uv_bin

import systems

ROOT = Path(__file__).parents[2]
GLIBC = "manylinux_{}_{}".format(*systems.OLDEST_GLIBC)
PLATFORMS = [
    *product(["x86_64", "aarch64"], [GLIBC, "apple-darwin"]),
    ("x86_64", "pc-windows-msvc"),
]


def test_every_pin_has_a_wheel_for_every_system_and_python():
    def complaint(*options):
        command = [find_uv_bin(), "pip", "compile", "requirements/run.txt", "--no-deps", *options]
        command += ["--only-binary", ":all:", "--no-binary", "pysolr"]  # Which is pure Python.
        variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{systems.OLDEST_MACOS}.0"}
        result = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
        return result.stderr if result.returncode else ""

    def lacks(platform, python):
        return complaint("--offline", "--python-platform", platform, "--python-version", python)

    # The registry is asked once. The rest is answered from uv's cache.
    assert not complaint("--universal", "--python-version", systems.PYTHONS[0])
    for target in product(map("-".join, PLATFORMS), systems.PYTHONS):
        assert not lacks(*target), target
    assert "wheels" in lacks("i686-pc-windows-msvc", systems.PYTHONS[0])


def test_the_docs_name_those_systems_and_pythons():
    page = " ".join((ROOT / "docs" / "install.md").read_text("utf-8").split())
    assert f"Python {systems.PYTHONS[0]} to {systems.PYTHONS[-1]}" in page
    assert f"macOS {systems.OLDEST_MACOS} or later" in page
    assert "glibc {}.{} or later".format(*systems.OLDEST_GLIBC) in page


@pytest.mark.parametrize(
    ("system", "machine", "version", "obstacle"),
    [
        ("Linux", "aarch64", "2.28", ""),
        ("Linux", "x86_64", "2.17", "glibc 2.28"),
        ("Linux", "x86_64", "", "glibc 2.28"),
        ("Linux", "armv7l", "2.36", "64-bit"),
        ("Darwin", "x86_64", "22.6.0", ""),
        ("Darwin", "arm64", "21.6.0", "macOS 13"),
        ("Windows", "ARM64", "10.0.22631", ""),
        ("Windows", "AMD64", "6.3.9600", "Windows 10"),
        ("FreeBSD", "amd64", "14.1", "this is FreeBSD"),
    ],
)
def test_a_machine_that_cannot_be_served_is_told_why(
    monkeypatch, system, machine, version, obstacle
):
    facts = {"system": system, "machine": machine, "release": version, "version": version}
    for name, fact in (facts | {"libc_ver": ("glibc" if version else "", version)}).items():
        monkeypatch.setattr(platform, name, lambda fact=fact: fact)
    assert re.fullmatch(rf"M3 .*{obstacle}.*\." if obstacle else "", systems.obstacle())


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_a_broken_environment_is_made_again_from_an_unsuitable_python(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts", ignore=lambda *_: ["training"])
    (tmp_path / "pins").write_text(f"uv=={metadata.version('uv')}")
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.symlink_to(tmp_path / "a Python that is gone")
    script = """
import platform, environment
platform.python_version_tuple = lambda: ("3", "15", "0")
assert not environment.is_usable()
environment.create(environment.ROOT / "pins")
assert environment.is_usable()
"""

    def set_up(*folders):
        path = os.pathsep.join(map(str, [tmp_path / "bin", *folders]))
        variables = {"UV_PYTHON_DOWNLOADS": "never", "UV_PYTHON_INSTALL_DIR": str(tmp_path)}
        options = {"cwd": tmp_path / "scripts", "env": os.environ | variables | {"PATH": path}}
        return subprocess.run([sys.executable, "-c", script], capture_output=True, **options)

    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "uv").symlink_to(find_uv_bin())
    [_, refusal] = set_up().stderr.decode().splitlines()
    assert refusal.startswith("M3 needs Python 3.11 to 3.13")
    result = set_up(Path(sys.executable).resolve().parent)
    assert result.returncode == 0, result.stderr
