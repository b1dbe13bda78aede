"""What is kept of a lesson, and what the requests about lessons hold."""

from typing import Annotated

from pydantic import Field

from ..schema import Count, Draft, Exact

MAX_STEPS = 1_000

Name = Annotated[str, Field(max_length=255)]


class Work(Exact):
    draft: Draft
    past: list[Draft] = Field(default=[], max_length=MAX_STEPS, description="For Undo, the nearest last.")
    future: list[Draft] = Field(default=[], max_length=MAX_STEPS, description="For Redo, the nearest last.")
    settings: dict[str, bool | str] = Field(default={}, max_length=100, description="The page's own.")


class LessonRecord(Exact):
    """What stands beside a .chant file."""

    checksum: str  # of the file as it was written, to tell when another program has changed it
    work: Work


class Named(Exact):
    name: Name


class Renaming(Named):
    to: Name


class Saving(Exact):
    work: Work
    name: Name | None = Field(default=None, description="None for a new lesson.")
    revision: Name | None = Field(default=None, description="That of the lesson as it was opened.")
    title: Name | None = Field(default=None, description="Name the lesson after this.")
    writer: Name = Field(description="Any text that is new each time a lesson is opened.")
    serial: Count = Field(default=0, description="It rises with each of a writer's changes.")
