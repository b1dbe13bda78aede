"""Feature templates: the one definition of a feature, as an integer id, for training and prediction alike."""

import re
import zlib
from collections.abc import Mapping, Sequence

import numpy as np

from .sequences import Sequences

Columns = Mapping[str, np.ndarray]
"""Named integer arrays, with one value a position."""

ATOM = re.compile(r"(\w+)(?:\[([+-]?\d+)\])?")
BLOCK = 2048  # positions at a time, to stay in the CPU's cache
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
        # Unshifted atoms first, so that those that can fall outside a sequence are a slice too.
        atoms = sorted(
            {atom for template in parsed for atom in template}, key=lambda atom: (atom[1] != 0, atom)
        )
        self.names = sorted({name for name, _ in atoms})
        self.reach = max(abs(shift) for _, shift in atoms)
        self._n_unshifted = sum(shift == 0 for _, shift in atoms)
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
        """[T, n] Each template's feature at each position, or only `at` some.

        Windows stop at the ends of `sequences`.
        """
        size = len(columns[self.names[0]])
        padded = np.zeros((len(self.names), size + 2 * self.reach), np.uint32)
        inner = padded[:, self.reach : self.reach + size]
        for row, name in enumerate(self.names):
            inner[row] = columns[name]
        # Scatter small values over all bits. Only what lies outside the sequence is 0.
        padded += 1
        padded *= MIXER
        padded ^= padded >> 15
        windows = np.ndarray(
            (len(padded), len(self._shifts), size), np.uint32, padded, 0, (padded.strides[0], 4, 4)
        )

        ids = np.empty((len(self.texts), size if at is None else len(at)), np.uint32)
        for start in range(0, ids.shape[1], BLOCK):
            block = slice(start, start + BLOCK)
            if at is None:
                atoms = windows[self._atom_column, self._atom_shift, block]  # [atoms, block]
            else:
                atoms = padded.take(
                    (self._atom_column * padded.shape[1] + self._atom_shift)[:, None] + at[block]
                )
            if sequences is not None and self.reach:
                here = block if at is None else at[block]
                inside = (self._shifts >= -sequences.before[here]) & (self._shifts <= sequences.after[here])
                atoms[self._n_unshifted :] *= inside.take(self._atom_shift[self._n_unshifted :], axis=0)
            ids[:, block] = self._mix(atoms)
        return ids

    def _mix(self, atoms: np.ndarray) -> np.ndarray:
        ids = atoms.take(self._slots[0], axis=0)
        ids ^= self._seeds
        ids *= MIXER
        for slot in self._slots[1:]:
            part = ids[: len(slot)]
            part ^= atoms.take(slot, axis=0)
            part *= MIXER
        return ids
