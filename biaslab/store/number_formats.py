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


def formats_by_respondent(store: Store) -> dict[str, list[str]]:
    """The formats of each local model's turns, in no particular order."""
    query = """
        select distinct respondent, json_extract(sent, '$.dtype') as dtype
        from (select distinct respondent, request from turns) as asked
        join requests on requests.id = asked.request
        where dtype is not null
    """
    formats: dict[str, list[str]] = {}
    for respondent, dtype in store.rows(query):
        formats.setdefault(respondent, []).append(dtype)
    return formats
