"""Serving behind a reverse proxy, at a public address that may have a sub-path."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from biaslab.errors import InputError


def public_root(url: str) -> str:
    """The address as participants see it, ending in a slash."""
    if not _is_plain_web_address(url):
        raise InputError(f"'{url}' is no public address. Write it as https://example.edu/study.")
    return url.rstrip("/") + "/"


def _is_plain_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    if parts.query or parts.fragment:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc)


def mount_at(app: WSGIApplication, root: str) -> WSGIApplication:
    """Make every request look as if it had come to the public address `root`.

    It works whether or not the proxy strips the sub-path. It trusts one X-Forwarded-For entry.
    """
    public = urlsplit(root)
    sub_path = public.path.rstrip("/")
    app_with_client_address = ProxyFix(app, x_for=1, x_proto=0)

    def mounted_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if path == sub_path or path.startswith(f"{sub_path}/"):
            path = path.removeprefix(sub_path)
        environ["SCRIPT_NAME"] = sub_path
        environ["PATH_INFO"] = path
        environ["HTTP_HOST"] = public.netloc
        environ["wsgi.url_scheme"] = public.scheme
        return app_with_client_address(environ, start_response)

    return mounted_app
