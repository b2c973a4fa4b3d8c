"""The alternative: Pillow and PyTorch fp32, doing only the decode and the embedding."""

import io
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from os import environ
from socket import create_server

import httpx2
import numpy as np
import torch
from flask import Flask, request
from PIL import Image
from transformers import SiglipVisionModel

from benchmarks.floors import VERDICT

app = Flask(__name__)


@cache
def tower():
    encoder = VERDICT.encoder
    return SiglipVisionModel.from_pretrained(encoder.repository, revision=encoder.revision).eval()


def embed(body):
    size = (VERDICT.encoder.description.side,) * 2
    square = Image.open(io.BytesIO(body)).convert("RGB").resize(size, Image.Resampling.BICUBIC)
    pixels = torch.tensor(np.asarray(square)).permute(2, 0, 1)[None] / 127.5 - 1
    with torch.inference_mode():
        return tower()(pixel_values=pixels).pooler_output[0].tolist()


@app.post("/v1/score")
def score():
    return embed(request.get_data())


@contextmanager
def running_baseline(cores):
    """A client of this app under gunicorn, set up for throughput: one worker for each core."""
    with create_server(("127.0.0.1", 0)) as listener:
        options = ["--bind", f"fd://{listener.fileno()}", "--workers", str(cores), "-t", "300"]
        server = subprocess.Popen(
            [sys.executable, "-m", "gunicorn", *options, "benchmarks.baseline:app"],
            env=environ | {"OMP_NUM_THREADS": "1"},
            pass_fds=[listener.fileno()],
            stderr=subprocess.DEVNULL,
        )
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with httpx2.Client(base_url=url, timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
            server.wait()
