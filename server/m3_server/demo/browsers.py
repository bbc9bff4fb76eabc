"""Opens a browser on a profile of its own, with the extension loaded."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from m3.base.errors import M3Error

_CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "brave-browser",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "firefox",
    "firefox-esr",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_START_SECONDS = 60
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,
    "browser.aboutwelcome.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
}

Browser = subprocess.Popen[bytes]


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _CANDIDATES)), None)


def visible_folder(program: str) -> Path | None:
    """Where a profile can be. None for the temporary folder, which a Snap cannot see."""
    name = Path(program).name.removesuffix("-browser")
    if not Path("/snap/bin", name).exists():
        return None
    (folder := Path.home() / "snap" / name / "common").mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def open_browser(
    program: str, url: str, extensions: Mapping[str, Path], profile: Path
) -> Iterator[Browser]:
    """`extensions` maps "chromium" and "firefox" to what each loads."""
    profile.mkdir()
    is_firefox = "firefox" in Path(program).name.lower()
    launch, build = (_firefox, "firefox") if is_firefox else (_chrome, "chromium")
    with ExitStack() as cleanup:
        try:
            browser = launch([program], url, extensions[build], profile, cleanup)
        except OSError as error:
            raise M3Error(f"Could not start {program} with the extension ({error}).") from error
        yield browser


def _start(command: list[str], cleanup: ExitStack, options: Mapping[str, Any] = {}) -> Browser:
    silent: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    browser = cleanup.enter_context(subprocess.Popen(command, **{**silent, **options}))
    cleanup.callback(browser.terminate)
    return browser


def _start_on_pipes(command: list[str], cleanup: ExitStack) -> Browser:
    """The result's `stdin` and `stdout` carry the DevTools protocol."""
    if sys.platform != "win32":  # Chrome takes them as files 3 and 4.
        on_pipe = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh"]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        return _start([*on_pipe, *command], cleanup, pipes)
    import msvcrt

    (it_reads, we_write), (we_read, it_writes) = os.pipe(), os.pipe()
    handles = [msvcrt.get_osfhandle(it_reads), msvcrt.get_osfhandle(it_writes)]
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    with os.fdopen(it_reads, "rb"), os.fdopen(it_writes, "wb"):
        browser = _start(
            [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"],
            cleanup,
            {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})},
        )
    browser.stdin, browser.stdout = os.fdopen(we_write, "wb"), os.fdopen(we_read, "rb")
    return browser


def _chrome(
    command: list[str], url: str, extension: Path, profile: Path, cleanup: ExitStack
) -> Browser:
    command += [
        f"--user-data-dir={profile}",
        "--no-first-run",
        "--no-default-browser-check",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1280,900",
        # Google Chrome ignores --load-extension, but takes an extension over a pipe.
        "--remote-debugging-pipe",
        "--enable-unsafe-extension-debugging",
    ]
    if sys.platform != "win32" and os.geteuid() == 0:
        command.append("--no-sandbox")
    browser = _start_on_pipes([*command, "about:blank"], cleanup)
    _ask_chrome(browser, "Extensions.loadUnpacked", path=str(extension))
    tabs = _ask_chrome(browser, "Target.getTargets")["targetInfos"]
    _ask_chrome(browser, "Target.createTarget", url=url)
    for tab in tabs:
        if tab["type"] == "page":
            _ask_chrome(browser, "Target.closeTarget", targetId=tab["targetId"])
    return browser


def _read_until(stream: IO[bytes], end: bytes) -> bytes:
    received = bytearray()
    while (byte := stream.read(1)) != end:
        if not byte:
            raise OSError("it closed at once")
        received += byte
    return bytes(received)


def _ask_chrome(browser: Browser, method: str, **params: str) -> dict[str, Any]:
    assert browser.stdin and browser.stdout
    browser.stdin.write(json.dumps({"id": 1, "method": method, "params": params}).encode() + b"\0")
    browser.stdin.flush()
    answer = json.loads(_read_until(browser.stdout, b"\0"))
    if "error" in answer:
        raise OSError(answer["error"]["message"])
    return dict(answer["result"])


def _firefox(
    command: list[str], url: str, extension: Path, profile: Path, cleanup: ExitStack
) -> Browser:
    """Firefox takes an unsigned extension only as a temporary one, through Marionette."""
    (profile / "user.js").write_text(
        "".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in _FIREFOX_PREFERENCES.items()
        )
    )
    browser = _start([*command, "--no-remote", "--marionette", "--profile", str(profile)], cleanup)
    port_file = profile / "MarionetteActivePort"
    deadline = time.monotonic() + _START_SECONDS
    while not (port_file.is_file() and port_file.read_text()):
        if browser.poll() or time.monotonic() > deadline:
            raise OSError("it did not answer")
        time.sleep(0.1)
    address = ("127.0.0.1", int(port_file.read_text()))
    with socket.create_connection(address, _START_SECONDS) as line, line.makefile("rb") as answers:
        answers.read(int(_read_until(answers, b":")))
        for name, params in [
            ("WebDriver:NewSession", {}),
            ("Addon:Install", {"path": str(extension), "temporary": True}),
            ("WebDriver:Navigate", {"url": url}),
        ]:
            message = json.dumps([0, 1, name, params]).encode()
            line.sendall(b"%d:%b" % (len(message), message))
            _, _, error, _ = json.loads(answers.read(int(_read_until(answers, b":"))))
            if error:
                raise OSError(error["message"])
    return browser
