"""Rebuild the finder's weights: `python -m model_training.finder ../shared`."""

import argparse
from pathlib import Path

from brushprint.features.finder.network import WEIGHTS_FILES
from model_training.finder.building import build_network
from model_training.finder.examples import examples

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public collections")
    makers = examples(parser.parse_args().data)
    for encoder, path in WEIGHTS_FILES.items():
        build_network(makers, encoder, path)
