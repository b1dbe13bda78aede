"""Cold starts, each in a new process."""

import subprocess
import sys
import tempfile
from pathlib import Path

from texts import passages

ROUNDS = 7

# A child's peak memory starts from its parent's, so a small process in between does the measuring.
MEASURER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3)
"""


def run(command: list[str]) -> tuple[float, ...]:
    """Seconds on the clock, and peak resident megabytes."""
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", MEASURER, *command]).split()))


def measure() -> list[tuple[str, str]]:
    python, program = [sys.executable, "-c"], str(Path(sys.executable).with_name("spacy-chant"))
    with tempfile.TemporaryDirectory() as folder:
        chant = Path(folder) / "chant.txt"
        chant.write_text(passages("chants", "test")[0], encoding="utf-8")
        commands = {
            '`spacy.blank("en")`': [*python, "import spacy; spacy.blank('en')"],
            "`spacy_chant.load()` and a first text": [
                *python,
                "import spacy_chant as c; c.load()('Hi, Zorblax.\\nSit.')",
            ],
            "`spacy-chant mark` on a short file": [program, "mark", str(chant)],
            "`spacy-chant --help`": [program, "--help"],
        }
        rounds = [[run(command) for command in commands.values()] for _ in range(ROUNDS)]
    return [(label, "{:.2f} s, {:.0f} MB".format(*min(runs))) for label, runs in zip(commands, zip(*rounds))]
