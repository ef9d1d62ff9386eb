"""What becomes of an exception in a user's agent."""

from collections.abc import Collection

from biaslab.errors import BiaslabError
from biaslab.loading.code import describe
from biaslab.models.failures import OwnCodeError, diagnose, status_of
from biaslab.models.own_agents.credentials import error_without


def described(error: BaseException, credentials: Collection[str]) -> str:
    """With its line. Credentials are hidden first, or one could be cut short and go unnoticed."""
    hidden = Exception(error_without(credentials, str(error))).with_traceback(error.__traceback__)
    return type(error).__name__ + describe(hidden).removeprefix("Exception")


def is_for_the_caller(error: BaseException) -> bool:
    """Our own errors, and a provider's, such as a rate limit, which say what is to be done."""
    if not isinstance(error, Exception):
        return False
    if isinstance(error, BiaslabError | OwnCodeError) or status_of(error) is not None:
        return True
    return diagnose(error).action != "retry"
