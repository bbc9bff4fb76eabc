"""A backend of a benchmark's own, on the Wikipedia in M3_HOME."""

import re
import subprocess
import sys

import psutil

from m3.base.home import default_home
from m3_server.service.token import read_token


class BackendProcess:
    def __init__(self) -> None:
        command = [sys.executable, "-m", "m3_server", "serve", "--port", "0", "--no-download"]
        command.append("--no-browser")
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True)
        found = (re.search(r"on (http://[\d.]+:\d+)", line) for line in self.process.stdout)
        self.url = next(filter(None, found))[1]
        self.headers = {"Authorization": f"Bearer {read_token(default_home())}"}

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
