"""The whole speed benchmark, on one core. It needs Linux, the `studio` extra and en_core_web_sm."""

import os
from collections.abc import Sequence
from pathlib import Path

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # before NumPy counts the cores

import growth  # noqa: E402
import renderers  # noqa: E402
import startup  # noqa: E402
import texts  # noqa: E402
import throughput  # noqa: E402
import typer  # noqa: E402
import web_api  # noqa: E402


def table(rows: Sequence[Sequence[str]]) -> None:
    head, *body = rows
    print("", *(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)), sep="\n", flush=True)


def main(public: Path = texts.ASSETS / "public", streamed: int = 1_000_000) -> None:
    streaming = growth.stream(streamed)
    prose = texts.prose(public)
    table(throughput.measure(prose))
    table([("Cold start", "Time, peak memory"), *startup.measure()])
    table([("Growth, all four components", ""), *growth.measure(prose), streaming])
    table([("100,000 words", "Chant", "Reading"), *renderers.measure()])
    table([("Web API", ""), *web_api.measure()])


if __name__ == "__main__":
    typer.run(main)
