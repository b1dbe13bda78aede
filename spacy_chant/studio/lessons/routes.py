"""The routes under /api/lessons. The guard has checked their key."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from .desk import Desk
from .schema import Named, Renaming, Saving

PREFIX = "/api/lessons"


def lesson_routes(desk: Desk) -> APIRouter:
    router, lock = APIRouter(prefix=PREFIX), threading.Lock()

    @contextmanager
    def at_the_desk() -> Iterator[None]:
        try:
            with lock:
                yield
        except OSError as error:
            raise HTTPException(507, f"Can't use the lessons folder: {error.strerror}.") from error

    @router.get("")
    def list_lessons(search: str = "") -> JSONResponse:
        with at_the_desk():
            lessons, deleted = desk.shelf.listing(search), desk.bin.listing(search)
        return JSONResponse({"folder": str(desk.shelf.folder), "lessons": lessons, "deleted": deleted})

    @router.post("/open")
    def open_lesson(lesson: Named) -> dict[str, Any]:
        with at_the_desk():
            return desk.open(lesson.name)

    @router.post("/save")
    def save(saving: Saving) -> dict[str, Any]:
        with at_the_desk():
            return desk.save(saving)._asdict()

    @router.post("/rename")
    def rename(lesson: Renaming) -> Named:
        with at_the_desk():
            return Named(name=desk.rename(lesson.name, lesson.to))

    @router.post("/copy")
    def copy(lesson: Named) -> Named:
        with at_the_desk():
            return Named(name=desk.copy(lesson.name))

    @router.post("/delete")
    def delete(lesson: Named) -> Named:
        with at_the_desk():
            return Named(name=desk.delete(lesson.name))

    @router.post("/restore")
    def restore(lesson: Named) -> Named:
        with at_the_desk():
            return Named(name=desk.restore(lesson.name))

    return router
