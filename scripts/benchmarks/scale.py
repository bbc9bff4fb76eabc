"""Times `m3 organize` on large files, each in a process of its own.

python -m scripts.benchmarks.scale DATA peer --bench BENCH --peer-python PYTHON
python -m scripts.benchmarks.scale DATA growth
python -m scripts.benchmarks.scale DATA million

Uses the Wikipedia in M3_HOME. Fills "Files" in docs/figures.md.
The steps of each run are shown on standard error.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.training.posts import read_lines
from sklearn.metrics import normalized_mutual_info_score

PEER = """
import json, sys, peers
posts = [{"id": str(n), "topic": None, **json.loads(line)} for n, line in enumerate(sys.stdin, 1)]
print(json.dumps(peers.answer(peers.bertopic, posts)))
"""


def run(title: str, command: list[str], texts: Iterable[str], folder: Path | None = None) -> dict:
    """Feeds the texts to the command as JSON Lines, and gives its answer."""
    with tempfile.TemporaryFile("w+") as posts, tempfile.TemporaryFile("w+") as answer:
        posts.writelines(json.dumps({"text": text}) + "\n" for text in texts)
        posts.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=posts, stdout=answer, cwd=folder)
        _, status, used = os.wait4(process.pid, 0)
        seconds, processor = time.perf_counter() - started, used.ru_utime + used.ru_stime
        if status:
            raise SystemExit(f"{title} failed")
        print(
            f"{title}: {seconds:.1f} s, {processor:.1f} s of processor, {used.ru_maxrss >> 10} MB",
            flush=True,
        )
        answer.seek(0)
        return json.load(answer)


def organize(*options: str) -> list[str]:
    return [sys.executable, "-m", "m3_server", "organize", "-", "--format", "json", *options]


def peer(data: Path, bench: Path, peer_python: Path) -> None:
    posts = read_lines(data / "benchmarks" / "stackoverflow.jsonl.gz")
    sides = ("M3", organize()), ("BERTopic", [str(peer_python.absolute()), "-B", "-c", PEER])
    for title, command in sides:
        answer = run(title, command, (post["text"] for post in posts), bench)
        found = {int(i): n for n, topic in enumerate(answer["topics"]) for i in topic["post_ids"]}
        truth, places = [post["topic"] for post in posts], range(1, len(posts) + 1)
        together = normalized_mutual_info_score(truth, [found.get(at, -1) for at in places])
        apart = normalized_mutual_info_score(truth, [found.get(at, -at) for at in places])
        print(f"  {len(answer['topics'])} topics, {len(posts) - len(found)} ungrouped")
        print(f"  NMI {together:.3f} with those as one group, {apart:.3f} with each alone")
        if "seconds" in answer:
            print(f"  {answer['seconds']:.0f} s without its imports")


def real_posts(data: Path) -> list[str]:
    files = [
        *sorted(data.glob("labelled/*.gz")),
        *sorted(data.glob("feeds/*.gz")),
        data / "benchmarks" / "stackoverflow.jsonl.gz",
    ]
    texts = list(dict.fromkeys(post["text"] for file in files for post in read_lines(file)))
    return random.Random(0).sample(texts, len(texts))


def generated(texts: list[str], count: int) -> Iterator[str]:
    """Each is half of one real post and half of another, so that few are copies."""
    chance, split = random.Random(0), [text.split()[:30] for text in texts]
    for _ in range(count):
        one, other = chance.sample(split, 2)
        yield " ".join(one[: len(one) // 2] + other[len(other) // 2 :])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=["peer", "growth", "million"])
    parser.add_argument("--bench", type=Path)
    parser.add_argument("--peer-python", type=Path)
    parser.add_argument("--count", type=int, default=1_000_000)
    asked = parser.parse_args()
    if asked.part == "peer":
        peer(asked.data, asked.bench, asked.peer_python)
    elif asked.part == "growth":
        for count in (10_000, 100_000):
            run(f"{count:,} posts", organize(), real_posts(asked.data)[:count])
    else:
        command = organize("--method", "concepts-categories")
        texts = generated(real_posts(asked.data), asked.count)
        answer = run(f"{asked.count:,} posts", command, texts)
        grouped = sum(len(topic["post_ids"]) for topic in answer["topics"])
        copies = sum(len(same) - 1 for same in answer["copies"])
        print(f"  {len(answer['topics'])} topics of {grouped:,} posts in all")
        print(f"  {len(answer['ungrouped']):,} ungrouped, {copies:,} copies")
