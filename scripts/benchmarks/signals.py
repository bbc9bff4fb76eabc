"""Fits the folds' grouping networks again without some inputs, for `held_out` to score.

python -m scripts.benchmarks.signals DATA SITTINGS [WORD...]

An input is left out if its name has one of the words. With no word, the folds are as they were.
"""

import argparse
from pathlib import Path

from scripts.training.folds import FOLDERS
from scripts.training.judges import fit_judge, read_all_lessons
from scripts.training.sittings import read_sittings

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sittings", type=Path)
    parser.add_argument("words", nargs="*")
    asked = parser.parse_args()
    sittings = read_sittings(asked.data / "real_feeds", asked.sittings)
    lessons = read_all_lessons(asked.data, [own for own in sittings if own.is_sound])
    folders = {fold: folder for fold, folder in FOLDERS.items() if fold is not None}
    for name in "pairs", "rows":
        fit_judge(name, lessons, folders, asked.words)
