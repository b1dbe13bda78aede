"""`spacy-chant serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .shared_options import ModelOption, VoicesOption


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="The port on this machine.")] = 8150,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
    lessons: Annotated[
        Path | None, Option(metavar="DIR", help="The folder of My lessons. [default: in Documents]")
    ] = None,
    voices: VoicesOption = None,
    model: ModelOption = None,
) -> None:
    """Open a page on this machine, to correct the marks, hear them and print them."""
    from spacy_chant import studio
    from spacy_chant.pipeline.loading import load

    studio.serve(load(model), port=port, voices=voices, open_browser=browser, lessons=lessons)
