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
MIXER, _ONE, _HALF = (np.array(value, np.uint32) for value in (0x9E3779B1, 1, 15))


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
        self._edge = np.zeros(self.reach, np.uint32)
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
        size, edge = len(columns[self.names[0]]), self._edge
        values = np.concatenate(
            [edge, *map(columns.__getitem__, self.names), edge], dtype=np.uint32, casting="unsafe"
        )
        # Scatter small values over all bits. Only what lies outside the sequence will be 0.
        values += _ONE
        values *= MIXER
        values ^= values >> _HALF
        firsts = self._atom_column * size + self._atom_shift  # [atoms] where each starts among the values
        windows = np.ndarray((len(values) - size + 1, size), np.uint32, values, 0, values.strides * 2)
        sequences = sequences or Sequences.of(np.array([size]))

        ids = np.empty((len(self.texts), size if at is None else len(at)), np.uint32)
        for start in range(0, ids.shape[1], BLOCK):
            block = slice(start, start + BLOCK)
            here = block if at is None else at[block]
            atoms = windows[firsts, block] if at is None else values.take(firsts[:, None] + at[block])
            if self.reach:
                inside = sequences.within_reach(self.reach)[:, here]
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
