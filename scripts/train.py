"""Rebuilds M3's weights, from DATA and the Wikipedia in M3_HOME. It needs torch and onnx.

python -m scripts.train DATA SITTINGS [STEP...]

DATA has real_feeds/, labelled/ and linking/, and SITTINGS is the benchmark's file, as
scripts/training/DATA.md describes. Each step needs those before it. With none named, all are run.
For each fold, .cache/folds gets the weights that did not learn from it.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from joblib import Parallel, delayed
from scripts.training import linker
from scripts.training.cataloguing import build_catalogue
from scripts.training.export import export
from scripts.training.folds import FOLDERS, resources_of
from scripts.training.judges import RECIPES, fit_judge, read_all_lessons
from scripts.training.posts import read_sources
from scripts.training.practice import read_practice_feeds
from scripts.training.sittings import FOLDS, LabelledSitting, read_sittings
from scripts.training.student import Student
from scripts.training.teaching import taught
from scripts.training.word_counts import build_lexicon

from m3.auto.reading.catalogue import CATALOGUE_FILE
from m3.auto.reading.tokens import model_folder
from m3.auto.weights import ENCODER_FILE


def lexicon(data: Path, _: list[LabelledSitting]) -> None:
    build_lexicon(resources_of(None), read_sources(data / "labelled"))


def linking(data: Path, _: list[LabelledSitting]) -> None:
    subprocess.run([sys.executable, "-m", linker.__name__, data / "linking"], check=True)


def encoder(_: Path, sittings: list[LabelledSitting]) -> None:
    published, practice = model_folder(resources_of(None).downloads), read_practice_feeds()
    jobs = (
        delayed(taught)(published, [*practice, *(own for own in sittings if own.fold != fold)])
        for fold in range(FOLDS)
    )
    states = Parallel(FOLDS)(jobs)
    # They began as one model and moved little, so their mean knows what each has learned.
    mean = {name: sum(state[name] for state in states) / FOLDS for name in states[0]}
    student = Student(published)
    for folder, state in zip(FOLDERS.values(), (*states, mean), strict=True):
        student.load_state_dict(state)
        folder.mkdir(parents=True, exist_ok=True)
        export(student, folder / ENCODER_FILE)


def catalogue(_: Path, sittings: list[LabelledSitting]) -> None:
    for fold, folder in FOLDERS.items():
        seen = [sitting for sitting in sittings if sitting.fold != fold]
        build_catalogue(resources_of(fold), seen).save(folder / CATALOGUE_FILE)


def judges(data: Path, sittings: list[LabelledSitting]) -> None:
    lessons = read_all_lessons(data, sittings)
    for name in RECIPES:
        fit_judge(name, lessons, FOLDERS)


STEPS = {step.__name__: step for step in (lexicon, linking, encoder, catalogue, judges)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sittings", type=Path)
    parser.add_argument("steps", nargs="*", metavar="|".join(STEPS))
    asked = parser.parse_args()
    if len(asked.steps) == 1:
        labelled = read_sittings(asked.data / "real_feeds", asked.sittings)
        STEPS[asked.steps[0]](asked.data, [sitting for sitting in labelled if sitting.is_sound])
    else:  # A process each, because a process keeps the weights that it first read.
        for name in asked.steps or STEPS:
            print(f"Training: {name}", flush=True)
            command = [sys.executable, "-m", "scripts.train", asked.data, asked.sittings, name]
            subprocess.run(command, check=True)
