"""The number formats, such as bfloat16, in which local models gave their stored replies."""

from biaslab.store.store import Store

_FORMATS = """
    select distinct json_extract(sent, '$.dtype') as dtype
    from requests
    where id in (select request from turns where respondent = ?) and dtype is not null
    order by id
"""


def number_formats(store: Store, respondent: str) -> list[str]:
    """The formats of a respondent's turns, the earliest first. A hosted model has none."""
    return [dtype for (dtype,) in store.rows(_FORMATS, respondent)]


def respondents_with_turns(store: Store) -> list[str]:
    return [name for (name,) in store.rows("select distinct respondent from turns")]
