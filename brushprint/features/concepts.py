"""The channels that text prompts derive from the embedding: content, and the meta-class code."""

from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Indices, Matrix, Vector

CONTENT, META_CLASSES = "content", "meta-classes"
AGGREGATES = ("animals", "vehicles", "indoor-objects", "people")


def sigmoid(logits: Matrix) -> Matrix:
    # SciPy has this too, but importing it would delay every start.
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


@dataclass(frozen=True)
class Content:
    """Classifiers for the 20 PASCAL VOC classes, which are listed aggregate after aggregate."""

    directions: Matrix
    offsets: Vector
    starts: Indices
    """The first class of each of `AGGREGATES`."""

    def values(self, embeddings: Matrix) -> Matrix:
        """Confidences from 0 to 1 in the 20 classes, then in the four aggregates."""
        classes = sigmoid(embeddings @ self.directions.T - self.offsets)
        return np.hstack([classes, np.maximum.reduceat(classes, self.starts, axis=1)])


@dataclass(frozen=True)
class MetaClasses:
    """A binary code in the manner of MC-bit (Bergamo and Torresani, 2012)."""

    directions: Matrix
    """Each points from one set of concepts to another."""

    def values(self, embeddings: Matrix) -> Matrix:
        return (embeddings @ self.directions.T > 0).astype(np.float32)


def meta_classes(concepts: Matrix) -> MetaClasses:
    """Halve the concepts' embeddings again and again into a tree of meta-classes.

    Each meta-class has a bit against its sibling and one against all concepts.
    """
    directions, overall = [], concepts.mean(axis=0)
    pending = [concepts]
    while pending:
        members = pending.pop()
        along_widest = np.linalg.svd(members - members.mean(axis=0), full_matrices=False)[0][:, 0]
        halves = np.array_split(members[np.argsort(along_widest)], 2)
        first, second = (half.mean(axis=0) for half in halves)
        directions += [first - second, first - overall, second - overall]
        pending += [half for half in halves if len(half) > 1]
    return MetaClasses(np.array(directions))
