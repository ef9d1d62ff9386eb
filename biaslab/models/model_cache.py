"""The LangChain models of one respondent, which differ in their settings and share a connection."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from biaslab.core.hashing import canonical

if TYPE_CHECKING:
    import httpx2

Model = TypeVar("Model")


class ModelCache(Generic[Model]):
    """Building a model is slow, so each is built once. They are built anew after `close`."""

    def __init__(self, build: "Callable[[dict[str, Any], httpx2.AsyncClient], Model]") -> None:
        self._build = build
        self._models_by_settings: dict[str, Model] = {}
        self._http_client: httpx2.AsyncClient | None = None

    def with_settings(self, changes: dict[str, Any]) -> Model:
        if self._http_client is None:
            from biaslab.models.http_client import new_client  # it is slow to import

            self._http_client = new_client()
        key = canonical(changes)
        if key not in self._models_by_settings:
            self._models_by_settings[key] = self._build(changes, self._http_client)
        return self._models_by_settings[key]

    async def close(self) -> None:
        if self._http_client is not None:
            await self._http_client.aclose()
        self._http_client = None
        self._models_by_settings = {}
