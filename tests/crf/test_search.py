from itertools import product

import numpy as np
import pytest

from spacy_chant.crf import (
    Lattice,
    Sequences,
    chain,
    counted,
    exactly_one,
    local_labels,
    marginals,
    top_labels,
)

SEQUENCES = Sequences([3, 1, 5, 2, 5, 4])


def random_lattice(seed, n_labels=3, masked=0.0):
    rng = np.random.default_rng(seed)
    emissions = rng.normal(size=(SEQUENCES.size, n_labels)).astype(np.float32)
    emissions[:, 1:][rng.random((SEQUENCES.size, n_labels - 1)) < masked] = -np.inf
    return emissions, rng.normal(size=(n_labels, n_labels)).astype(np.float32)


def brute_force(emissions, transitions):
    """For each sequence, its span and every possible (score, path), best first."""
    for start, end in zip(SEQUENCES.starts, SEQUENCES.ends):
        scored = [
            (emissions[range(start, end), path].sum() + transitions[path[:-1], path[1:]].sum(), list(path))
            for path in product(range(len(transitions)), repeat=end - start)
        ]
        yield slice(start, end), sorted((pair for pair in scored if pair[0] > -np.inf), reverse=True)


def assert_best(paths, index, span, expected):
    found = np.isfinite(paths.scores[index])
    expected = expected[: len(found)]
    assert paths.labels[span].T[found].tolist() == [path for _, path in expected]
    assert paths.scores[index][found] == pytest.approx([score for score, _ in expected], abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("n_best", [1, 2, 7])
@pytest.mark.parametrize("masked", [0.0, 0.4])
def test_n_best_paths_are_those_of_brute_force(seed, n_best, masked):
    emissions, transitions = random_lattice(seed, masked=masked)
    transitions[1, 2] = transitions[2, 1] = -np.inf
    paths = Lattice(emissions, SEQUENCES, chain(transitions)).best(n_best)
    for index, (span, expected) in enumerate(brute_force(emissions, transitions)):
        assert_best(paths, index, span, expected)


@pytest.mark.parametrize("seed", range(4))
def test_a_counter_keeps_only_the_paths_that_end_on_an_allowed_count(seed):
    emissions, transitions = random_lattice(seed, masked=0.2)
    counts, final = np.array([0, 1, 2]), np.array([-np.inf, -np.inf, -np.inf, 0])
    paths = Lattice(emissions, SEQUENCES, counted(chain(transitions), counts, final)).best(5)
    for index, (span, expected) in enumerate(brute_force(emissions, transitions)):
        assert_best(paths, index, span, [pair for pair in expected if counts[pair[1]].sum() % 4 == 3])


@pytest.mark.parametrize("masked", [0.0, 0.4])
def test_marginals_are_those_of_brute_force(masked):
    emissions, transitions = random_lattice(0, masked=masked)
    probabilities, log_partition = marginals(emissions, SEQUENCES, transitions)
    for index, (span, scored) in enumerate(brute_force(emissions, transitions)):
        total = sum(np.exp(score) for score, _ in scored)
        expected = sum(np.exp(score) / total * np.eye(3)[path] for score, path in scored)
        assert log_partition[index] == pytest.approx(np.log(total), abs=1e-4)
        assert probabilities[span] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_exactly_one_finds_the_best_path_with_a_single_mark(seed):
    emissions, transitions = random_lattice(seed, n_labels=2)
    chosen = SEQUENCES.argmax(exactly_one(emissions, SEQUENCES, transitions))
    for index, (span, scored) in enumerate(brute_force(emissions, transitions)):
        best = next(path for _, path in scored if sum(path) == 1)
        assert chosen[index] == span.start + best.index(1)


def test_local_labels_are_exact_where_the_window_covers_the_sequence():
    pairs = Sequences([2] * 10)
    emissions, transitions = random_lattice(1)
    exact = Lattice(emissions, pairs, chain(transitions)).best().labels[:, 0]
    assert local_labels(*top_labels(emissions, 3), pairs, transitions).tolist() == exact.tolist()
