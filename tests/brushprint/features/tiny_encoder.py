"""A tiny SigLIP 2 with random weights, under the published names."""

import numpy as np

from brushprint.features.encoder.descriptions import Encoder

TINY = Encoder("example/tiny", "0" * 40)
SIDE, PATCH, WIDTH, HEADS, DEPTH, HIDDEN = 75, 14, 64, 4, 8, 80
TEXT_WIDTH, TEXT_DEPTH = 32, 2


def tower(prefix, width, depth, linear, norms, others):
    """Random weights under the published names. `linear` gives each matrix's shape."""
    for layer in (f"encoder.layers.{index}" for index in range(depth)):
        norms = [*norms, f"{layer}.layer_norm1", f"{layer}.layer_norm2"]
        linear |= {f"{layer}.self_attn.{it}_proj": (width, width) for it in ("q", "k", "v", "out")}
        linear |= {f"{layer}.mlp.fc1": (HIDDEN, width), f"{layer}.mlp.fc2": (width, HIDDEN)}
    for name, shape in (linear | dict.fromkeys(norms, (width,))).items():
        others |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    random = np.random.default_rng(0)
    return {
        prefix + name: np.float32(random.normal(name[:-7] in norms, 0.08, shape))
        for name, shape in others.items()
    }


def tiny_weights():
    vision = tower(
        "vision_model.",
        WIDTH,
        DEPTH,
        {
            "embeddings.patch_embedding": (WIDTH, 3, PATCH, PATCH),
            "head.attention.out_proj": (WIDTH, WIDTH),
            "head.mlp.fc1": (HIDDEN, WIDTH),
            "head.mlp.fc2": (WIDTH, HIDDEN),
        },
        ["post_layernorm", "head.layernorm"],
        {
            "embeddings.position_embedding.weight": (25, WIDTH),
            "head.probe": (1, 1, WIDTH),
            "head.attention.in_proj_weight": (3 * WIDTH, WIDTH),
            "head.attention.in_proj_bias": (3 * WIDTH,),
        },
    )
    words = {
        "embeddings.token_embedding.weight": (256_000, TEXT_WIDTH),
        "embeddings.position_embedding.weight": (64, TEXT_WIDTH),
    }
    head = {"head": (WIDTH, TEXT_WIDTH)}
    return vision | tower("text_model.", TEXT_WIDTH, TEXT_DEPTH, head, ["final_layer_norm"], words)
