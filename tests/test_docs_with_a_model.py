"""The pages of the manual whose examples load a small real model."""

import pytest

from tests.support.manual import PAGES, follow, loads_a_model

WITH_A_MODEL = [path for path in PAGES if loads_a_model(path.read_text("utf-8"))]


@pytest.mark.parametrize("path", WITH_A_MODEL, ids=lambda path: path.name)
def test_a_page_can_be_followed_from_an_empty_folder(path, monkeypatch):
    follow(path.read_text("utf-8"), monkeypatch)
