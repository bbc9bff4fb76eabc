"""The real `m3` command, in processes of its own."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import requests

TEA = ["Green tea is the best tea", "Brewing green tea leaves", "A cup of green tea at dawn"]
RACING = [
    "Ferrari wins the Monza Grand Prix",
    "Ferrari takes pole for the Grand Prix at Monza",
    "What a Grand Prix for Ferrari in Monza today",
]


def as_posts(texts):
    return [{"id": str(number), "text": text} for number, text in enumerate(texts, start=1)]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def environment(home, **more):
    """Without what the library has set in this process: the command must set that itself."""
    inherited = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    return {**inherited, "M3_HOME": str(home), **more}


def m3(home, *arguments, stdin="", **variables):
    return subprocess.run(
        [sys.executable, "-m", "m3_server", *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(home, **variables),
        timeout=120,
    )


class Served:
    def __init__(self, home, url, process):
        self.home, self.url, self.process = home, url, process
        self.port = url.rpartition(":")[2]
        self.token = (home / "token").read_text()

    def request(self, method, path, headers=(), **options):
        headers = {"Authorization": f"Bearer {self.token}", **dict(headers)}
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.url + path, headers=headers, timeout=120, **options)

    def organize(self, texts, **fields):
        return self.request("POST", "/v1/organize", json={"posts": as_posts(texts), **fields})


@contextmanager
def serving(home, *arguments, launcher=("-m", "m3_server"), **variables):
    """Afterwards, `output` holds all that the backend printed."""
    process = subprocess.Popen(
        [sys.executable, *launcher, "serve", "--port", "0", "--no-download", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=environment(home, **variables),
    )
    try:
        printed = ""
        while not (found := re.search(r"listening on (http://[\d.]+:\d+)", printed)):
            line = process.stdout.readline()
            assert line, printed
            printed += line
        served = Served(home, found[1], process)
        yield served
    finally:
        process.terminate()
        with process:
            printed += process.stdout.read()
    served.output = printed


@contextmanager
def first_run(home, **variables):
    with subprocess.Popen(
        [sys.executable, "-m", "m3_server", "serve", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=environment(home, **variables),
    ) as process:
        try:
            served = Served(
                home, re.search(r"http://[\d.]+:\d+", process.stdout.readline())[0], process
            )
            yield served
        finally:
            process.terminate()
        served.log = process.stderr.read()
