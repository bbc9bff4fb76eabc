"""The steps of `scripts/train.py`."""
