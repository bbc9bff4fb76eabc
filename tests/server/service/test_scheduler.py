"""Whose turn it is. No test is timed: each waits for an event that a fault would never bring."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import pytest
from backends import TEA, Served, as_posts

from m3 import Organizer
from m3_server.http.backend import running_backend
from m3_server.service.scheduler import CHARACTERS_A_SECOND, AbandonedError, Scheduler

SMALL, LARGE = 1000, 1_000_000
PATIENCE = 60


def stays():
    return False


@pytest.fixture
def threads():
    with ThreadPoolExecutor() as pool:
        yield pool


def is_held(future):
    return not wait([future], timeout=0.1).done


def take_turn(scheduler, size, is_abandoned=stays):
    with scheduler.turn(size, is_abandoned):
        pass


def test_a_large_job_pauses_for_a_small_one(threads):
    scheduler = Scheduler(clock=lambda: 0)
    with scheduler.turn(LARGE, stays) as checkpoint:
        with scheduler.turn(SMALL, stays):
            paused = threads.submit(checkpoint, "", 0, 0)
            assert is_held(paused)
        paused.result(PATIENCE)


def test_jobs_of_like_size_go_in_order(threads):
    scheduler = Scheduler(clock=iter([0, 1]).__next__)
    with scheduler.turn(SMALL + 100, stays):
        second = threads.submit(take_turn, scheduler, SMALL)
        assert is_held(second)
    second.result(PATIENCE)


def test_an_overdue_large_job_neither_waits_for_a_small_one_nor_holds_it_up(threads):
    scheduler = Scheduler(clock=iter([0, LARGE / CHARACTERS_A_SECOND]).__next__)
    with scheduler.turn(LARGE, stays) as checkpoint, scheduler.turn(SMALL, stays):
        assert threads.submit(checkpoint, "", 0, 0).exception(PATIENCE) is None


def test_an_abandoned_job_stops_whether_it_runs_or_waits(threads):
    scheduler, hung_up = Scheduler(), threading.Event()
    with scheduler.turn(SMALL, hung_up.is_set) as checkpoint:
        waiting = threads.submit(take_turn, scheduler, LARGE, hung_up.is_set)
        assert is_held(waiting)
        hung_up.set()
        assert isinstance(waiting.exception(PATIENCE), AbandonedError)
        with pytest.raises(AbandonedError):
            checkpoint("", 0, 0)


@pytest.mark.parametrize("route", ["organize", "match"])
def test_endless_requests_hold_up_no_small_one_and_end_with_their_callers(
    tmp_path, monkeypatch, route
):
    started, stopped = threading.Event(), threading.Event()
    work = getattr(Organizer, route)

    def endless_if_large(self, *given, progress=None, **options):
        try:
            while len(given[-1]) > 100:
                started.set()
                work(self, *given, progress=progress, **options)
        except AbandonedError:
            stopped.set()
            raise
        return work(self, *given, progress=progress, **options)

    monkeypatch.setattr(Organizer, route, endless_if_large)
    fields = {"subjects": [{"id": "s", "name": "Tea"}]}
    body = json.dumps({"posts": as_posts(TEA * 1000), **fields})
    with running_backend(tmp_path) as backend:
        served = Served(tmp_path, backend.url, None)
        head = (
            f"POST /v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
            f"Authorization: Bearer {served.token}\r\n\r\n"
        )
        with ExitStack() as callers:
            for _ in range(12):
                caller = callers.enter_context(socket.create_connection(("127.0.0.1", served.port)))
                caller.sendall((head + body).encode())
            assert started.wait(PATIENCE)
            assert served.request("GET", "/v1/health").ok
            small = {"posts": as_posts(TEA), **fields}
            assert served.request("POST", f"/v1/{route}", json=small).ok
            assert not stopped.is_set()
        assert stopped.wait(PATIENCE)
        # It is behind all twelve, so it is answered only if they have all gone.
        long_posts = {"posts": as_posts(["tea " * 250] * 100), **fields}
        assert served.request("POST", f"/v1/{route}", json=long_posts).ok


@pytest.mark.parametrize(
    ("method", "posts", "topic_count", "limit"),
    [
        ("m3", 1000, None, "750,000 characters"),
        ("bow,labeller=m3,w=100", 200, None, "150,000 characters"),
        ("bow", 1601, None, "1,600,000 characters"),
        ("bow", 300, 251, "topic_count of 250"),
        ("auto", 1100, 1001, "topic_count of 1,000"),
    ],
)
def test_what_would_take_a_papers_method_too_long_is_refused(
    client, method, posts, topic_count, limit
):
    body = {"posts": as_posts(["tea " * 250] * posts), "method": method, "topic_count": topic_count}
    response = client.post("/v1/organize", json=body)
    assert response.status_code == 413
    assert limit in response.json["error"]["message"]


def test_a_request_at_the_limit_is_served(client):
    body = {"posts": as_posts(["tea " * 2000] * 750), "method": "m3", "topic_count": 250}
    assert client.post("/v1/organize", json=body).status_code == 200
