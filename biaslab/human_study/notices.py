"""Pages with no questions."""

from http import HTTPStatus
from typing import Any

from flask import g, render_template
from flask.typing import ResponseReturnValue as Response


def notice(
    name: str, status: int = HTTPStatus.OK, *, body: str | None = None, **context: Any
) -> Response:
    """A page that shows the texts NAME-title and NAME-text, or BODY-text."""
    texts = g.served.texts
    page = render_template(
        "notice.html", title=texts(f"{name}-title"), body=texts(f"{body or name}-text"), **context
    )
    return page, status
