"""Feature templates: the one definition of a feature, as an integer id, for training and prediction alike."""

import re
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from .sequences import Sequences

Columns = Mapping[str, np.ndarray]
"""Named integer arrays, with one value a position."""

ATOM = re.compile(r"(\w+)(?:\[([+-]?\d+)\])?")
MIXER = np.uint32(0x9E3779B1)


def value_id(text: str) -> int:
    """A 32-bit id for a string, the same in every process."""
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


class Templates:
    """Conjunctions of columns, such as "tag[-1] word": the previous tag together with this word."""

    def __init__(self, templates: Sequence[str]) -> None:
        # Longest first, so that the templates with a k-th atom are a slice.
        self.texts = sorted(templates, key=lambda text: -len(text.split()))
        parsed = [[(name, int(shift or 0)) for name, shift in ATOM.findall(text)] for text in self.texts]
        atoms = sorted({atom for template in parsed for atom in template})
        self.names = sorted({name for name, _ in atoms})
        self.reach = max(abs(shift) for _, shift in atoms)
        self._atom_column = np.array([self.names.index(name) for name, _ in atoms])
        self._atom_shift = np.array([shift + self.reach for _, shift in atoms])
        self._shifts = np.arange(-self.reach, self.reach + 1)[:, None]
        self._slots = [
            np.array([atoms.index(template[k]) for template in parsed if len(template) > k])
            for k in range(len(parsed[0]))
        ]
        self._seeds = np.array([[value_id(text)] for text in self.texts], np.uint32)

    def ids(
        self, columns: Columns, sequences: Sequences | None = None, at: np.ndarray | None = None
    ) -> np.ndarray:
        """[T, n] Each template's feature at each position, or only `at` some. Windows stop at the ends of `sequences`."""
        size = len(columns[self.names[0]])
        padded = np.zeros((len(self.names), size + 2 * self.reach), np.uint32)
        inner = padded[:, self.reach : self.reach + size]
        for row, name in enumerate(self.names):
            inner[row] = columns[name]
        # Scatter small values over all bits. Only what lies outside the sequence is 0.
        padded += 1
        padded *= MIXER
        padded ^= padded >> 15
        shape, strides = (len(padded), len(self._shifts), size), (padded.strides[0], 4, 4)
        atoms = np.ndarray(shape, np.uint32, padded, strides=strides)[self._atom_column, self._atom_shift]
        if sequences is not None and self.reach:
            inside = (self._shifts >= -sequences.before) & (self._shifts <= sequences.after)  # [shifts, n]
            atoms *= inside.take(self._atom_shift, axis=0)
        if at is not None:
            atoms = atoms.take(at, axis=1)

        ids = self._seeds.repeat(atoms.shape[1], axis=1)
        for slot in self._slots:
            part = ids[: len(slot)]
            part ^= atoms.take(slot, axis=0)
            part *= MIXER
        return ids
