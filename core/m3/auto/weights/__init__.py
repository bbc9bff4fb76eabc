"""Statistics and weights that `scripts/train.py` computes, and the code that reads them."""

from pathlib import Path

FOLDER = Path(__file__).parent
