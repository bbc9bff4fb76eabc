"""What `scripts/train.py` learns. Each network's file names its inputs."""

from pathlib import Path

from m3.base.resources import Resources

FOLDER = Path(__file__).parent
ENCODER_FILE = "encoder.onnx"


def weights_folder(resources: Resources) -> Path:
    return resources.weights or FOLDER
