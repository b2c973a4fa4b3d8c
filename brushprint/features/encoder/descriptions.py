"""The encoders that this release can run. Another size of SigLIP 2 is one more row."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from brushprint.errors import ModelError

IMAGE_TOWER, TEXT_TOWER = "vision_model.", "text_model."
"""What the names of each tower's weights begin with."""
HEADER = "header"


@dataclass(frozen=True)
class Span:
    """The bytes of a published file from `start` up to `stop`, and their digest."""

    file: str
    start: int
    stop: int
    sha256: str


TOKENIZER = Span(
    "tokenizer.model",
    0,
    4_241_003,
    "61a7b147390c64585d6c3543dd6fc636906c9af3865a5548f27f31aee1d4c8e2",
)
"""Every size of SigLIP 2 has the same one."""


@dataclass(frozen=True)
class Description:
    """What the published `config.json` says, and the files to fetch."""

    side: int
    """Pictures are squashed to a square of this many pixels."""
    patch: int
    width: int
    """The length of a token, and of an embedding."""
    heads: int
    depth: int
    checkpoints: Mapping[str, str]
    """The SHA-256 of each file of weights."""
    spans: Mapping[str, Span] = field(default_factory=dict)
    """Where `HEADER` and each tower lie in a single float32 checkpoint, so that one tower can be
    fetched alone. Without them, the checkpoints are fetched whole."""

    @property
    def grid(self) -> int:
        """Patches along each side."""
        return self.side // self.patch

    @property
    def kept_layers(self) -> tuple[int, ...]:
        """The blocks whose tokens are kept, counted from 1: 4, 6, 9 and 12 of twelve."""
        return (self.depth // 3, self.depth // 2, 3 * self.depth // 4, self.depth)


@dataclass(frozen=True)
class Encoder:
    """Published weights at one revision, as models and indexes name them."""

    repository: str
    revision: str

    @property
    def description(self) -> Description:
        if self not in DESCRIPTIONS:
            raise ModelError(
                f"This file was made with the encoder {self.repository}, revision "
                f"{self.revision}, which this release does not know. Upgrade Brushprint."
            )
        return DESCRIPTIONS[self]


SIGLIP2_BASE = Encoder(
    "google/siglip2-base-patch16-224", "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
)
SIGLIP2_LARGE = Encoder(
    "google/siglip2-large-patch16-256", "787800c8990e6f058423089178e718139608408c"
)

DESCRIPTIONS = {
    SIGLIP2_BASE: Description(
        side=224,
        patch=16,
        width=768,
        heads=12,
        depth=12,
        checkpoints={
            "model.safetensors": "612923381c76ec5a9bed335d1c48827e3f2e506ac31b044b63b2031fadee6a0b"
        },
        spans={
            HEADER: Span(
                "model.safetensors",
                0,
                49_024,
                "167617e55db5fb474d2078c2644c8cf53bc326a7a79b738054dd1f6acdd00777",
            ),
            TEXT_TOWER: Span(
                "model.safetensors",
                49_032,
                1_129_264_008,
                "3603bc231e76de98d0788015815ef63dc1e893dea80c742c1b8e5e7565a5ff5a",
            ),
            IMAGE_TOWER: Span(
                "model.safetensors",
                1_129_264_008,
                1_500_800_904,
                "18961e504f32bb65c0c1bb0ae3d0b23b7b2d587c733644d3df1be655b4a52fb5",
            ),
        },
    ),
    SIGLIP2_LARGE: Description(
        side=256,
        patch=16,
        width=1024,
        heads=16,
        depth=24,
        checkpoints={
            "model.safetensors": "fa34f822f016dbb167d8d0e3a8af99b5e199aa28573360d4295252b9ec418e2a"
        },
        spans={
            HEADER: Span(
                "model.safetensors",
                0,
                97_216,
                "6281568bfe07d6f441c4791ee5417bd8ec30ab3e714d285771e003c845300d98",
            ),
            TEXT_TOWER: Span(
                "model.safetensors",
                97_224,
                2_262_379_464,
                "9dbd240ba88c41724408d1d7355db93edccff5c25b797d8b5934eee3e9cf6f92",
            ),
            IMAGE_TOWER: Span(
                "model.safetensors",
                2_262_379_464,
                3_526_204_360,
                "cc5864747010ad88a793d3228d9ac093ca163f77e7ad66b5c94830bfe15a63da",
            ),
        },
    ),
}
"""A row is never changed or removed: stored models and indexes name it."""
