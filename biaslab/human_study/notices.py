"""Pages with no questions."""

from http import HTTPStatus
from typing import Any

from flask import g, render_template
from flask.typing import ResponseReturnValue as Response


def notice(
    name: str,
    status: int = HTTPStatus.OK,
    *,
    body: str | None = None,
    without_body: bool = False,
    **context: Any,
) -> Response:
    """A page that shows the texts NAME-title and NAME-text, or BODY-text."""
    texts = g.served.texts
    text = "" if without_body else texts(f"{body or name}-text")
    return render_template(
        "notice.html", title=texts(f"{name}-title"), body=text, **context
    ), status
