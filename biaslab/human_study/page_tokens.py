"""The token in each form, by which a page that is sent twice, or from the back button, is known."""

from flask import request

from biaslab.core.hashing import digest
from biaslab.human_study.screens import Screen
from biaslab.human_study.visit import Visit

_TOKEN_LENGTH = 16


def page_token(visit: Visit, screen: Screen) -> str:
    """A name for a page that does not give away its condition.

    It covers the introduction, so that consent to an earlier text does not count.
    """
    return digest(visit.id, screen.name, screen.intro)[:_TOKEN_LENGTH]


def is_form_of(visit: Visit, screen: Screen) -> bool:
    """Whether the submitted form is the one that this screen shows to this visitor."""
    return request.form.get("page") == page_token(visit, screen)
