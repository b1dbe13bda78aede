"""The routes. docs/studio.md describes each."""

from functools import partial
from pathlib import Path
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from spacy.language import Language
from starlette.exceptions import HTTPException

from ..errors import ChantError
from ..listening import STYLE_SHEET, Refusal
from ..marks.kinds import STYLES
from ..messages import LANGUAGES, messages
from ..render import FORMATS, export, render
from .guard import LANGUAGE, Guard, refusal
from .judging import judged
from .lessons.desk import Desk
from .lessons.key import Key
from .lessons.routes import lesson_routes
from .marking import mark
from .schema import Download, Draft, Drawing, Playing, Recital, TooLarge
from .shared_pipeline import SharedPipeline
from .sound import playable, sound_file
from .wording import worded

STATIC = Path(__file__).with_name("static")
# Not the mimetypes module, which on Windows may call a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_SOUNDING = {"wav": (".wav", "audio/wav"), "mp3": (".mp3", "audio/mpeg"), "take-home": (".html", "text/html")}
_DOWNLOADS = (*FORMATS, "marked", *_SOUNDING)


def build_app(nlp: Language, voices: str | Path | None, lessons: Path) -> FastAPI:
    # FastAPI's own documentation pages load scripts from outside.
    app = FastAPI(title="spacy-chant", openapi_url="/api/openapi.json", docs_url=None, redoc_url=None)
    pipeline = SharedPipeline(nlp)
    desk = Desk(lessons, pipeline.lesson_file, pipeline.opened)
    app.state.key = Key(desk.shelf)
    app.add_middleware(Guard, key=app.state.key)
    app.include_router(lesson_routes(desk))
    for kind in (ChantError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    speaking = CapacityLimiter(2)  # speech waits in a queue of its own, so that it never holds up a pin
    listening = CapacityLimiter(1)  # a long recording takes much memory
    files = {
        path.name: (path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in (*STATIC.iterdir(), STYLE_SHEET)
        if path.suffix in _MEDIA_TYPES
    }

    @app.post("/api/mark")
    def mark_text(request: Request, draft: Drawing) -> JSONResponse:
        """Mark a text, honouring its pins."""
        answer = pipeline.answer(draft)
        answer["html"] = render(
            answer["view"], minify=True, jupyter=False, options=draft.options, manual=True
        )
        for each in answer["unused"]:
            each["reason"] = worded(each["reason"], request.headers.get(LANGUAGE))
        return JSONResponse(answer)

    @app.post("/api/audio")
    async def audio(request: Request, draft: Playing) -> JSONResponse:
        """A WAV file in base64, with the time of each syllable and rest."""
        seen = await to_thread.run_sync(pipeline.view, draft)
        speak = partial(playable, seen, draft, voices, request.headers.get(LANGUAGE))
        return JSONResponse(await to_thread.run_sync(speak, limiter=speaking))

    @app.post("/api/export")
    async def download(draft: Download) -> Response:
        """The contents of one file."""
        if draft.format not in _DOWNLOADS:
            raise ChantError(f"Unknown format {draft.format[:20]!r}. Use one of {', '.join(_DOWNLOADS)}.")
        if draft.format == "marked":
            return _file(await to_thread.run_sync(pipeline.notation, draft), ".chant", "text/plain")
        seen = await to_thread.run_sync(pipeline.view, draft)
        if draft.format in _SOUNDING:
            suffix, media_type = _SOUNDING[draft.format]
            made = await to_thread.run_sync(sound_file, seen, draft, suffix, voices, limiter=speaking)
            return _file(made, suffix, media_type)
        content = await to_thread.run_sync(export, seen, draft.format, draft.style, draft.options)
        return _file(content, *FORMATS[draft.format])

    @app.post("/api/listen")
    async def listen(request: Request, draft: Recital) -> JSONResponse:
        """Compare a learner's recording with the marks."""
        language = asked if (asked := request.headers.get(LANGUAGE, "")) in LANGUAGES else "en"
        marks = await to_thread.run_sync(pipeline.to_listen_for, draft)
        answer = await to_thread.run_sync(judged, *marks, draft.recording, language, limiter=listening)
        return JSONResponse(answer)

    @app.post("/api/open")
    async def open_upload(request: Request, name: str, as_written: bool = True) -> JSONResponse:
        """The draft in the file whose bytes are the body. Only the ending of `name` matters."""
        draft = await to_thread.run_sync(pipeline.opened, await request.body(), name, as_written)
        return JSONResponse(draft.model_dump(exclude_unset=True))

    @app.get("/messages/{language}", include_in_schema=False)
    async def words(language: str) -> JSONResponse:
        return JSONResponse(messages(language))

    @app.get("/", include_in_schema=False)
    @app.get("/{name}", include_in_schema=False)
    async def page(name: str = "index.html") -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name][0], media_type=files[name][1])

    for style in STYLES:
        mark(nlp, Draft(text="Load the weights now, so that the first answer is quick.", style=style))
    return app


def _file(content: str | bytes, suffix: str, media_type: str, encoding: str | None = "utf-8") -> Response:
    body = content if isinstance(content, bytes) else content.encode(encoding or "utf-8")
    return Response(
        body, headers={"Content-Disposition": f'attachment; filename="chant{suffix}"'}, media_type=media_type
    )


async def _explain(request: Request, error: Any) -> Response:
    """Every refusal has the one shape {"error": message}."""
    refuse = partial(refusal, request.scope)
    if isinstance(error, Refusal):  # it is in the learner's words already
        return JSONResponse({"error": str(error), "reason": error.reason}, 422)
    if isinstance(error, HTTPException):
        return refuse(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"][1:]))[:80]
        if fault["type"] == "json_invalid" or not field:
            return refuse(422, "Send a JSON object, with the header Content-Type: application/json.")
        return refuse(422, f"{field!a}: {fault['msg'].removeprefix('Value error, ')}.")
    return refuse(413 if isinstance(error, TooLarge) else 422, str(error).encode(errors="replace").decode())
