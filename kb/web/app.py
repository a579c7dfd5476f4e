"""The service as an ASGI application: the API, its description and the explorer."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Response, Security
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles

from kb.web.backend import Backend
from kb.web.failures import explain_failures
from kb.web.guard import Guard
from kb.web.routes import edit_router, health_router, router

_STATIC = Path(__file__).with_name("static")


def create_app(backend: Backend, token: str | None = None, edit: bool = False) -> FastAPI:
    app = FastAPI(
        title="kb",
        version=version("kb-taxonomy"),
        summary=f"Queries{' and decisions' * edit} on one base. Offsets count Unicode code points.",
        generate_unique_id_function=lambda route: route.name,
        # The stock pages load their scripts from the internet. The explorer has its own.
        docs_url=None,
        redoc_url=None,
    )
    app.state.backend, app.state.edit = backend, edit
    app.add_middleware(Guard, token=token)
    explain_failures(app)
    # The guard checks the token before a body is read. This only declares it to OpenAPI.
    security = [Security(HTTPBearer(auto_error=False))] if token else []
    app.include_router(router, dependencies=security)
    if edit:
        app.include_router(edit_router, dependencies=security)
    app.include_router(health_router)

    @app.get("/", include_in_schema=False)
    async def explorer() -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return RedirectResponse("./#/api")

    # Some Windows registries call scripts plain text, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app
