"""Items that are forms of one problem. Whoever has met one form would know the others."""

from collections.abc import Sequence

from biaslab.core.hashing import canonical
from biaslab.core.items import balanced_order
from biaslab.core.study import Study


def one_of_each(study: Study, pool: Sequence[str], slot: int) -> list[str]:
    """The ids in a pool that this slot may get: one for each value of `one_item_per`.

    The forms of a problem take turns over the slots. An item without the field always stays.
    """
    field = study.questionnaire.one_item_per
    if field is None:
        return list(pool)
    problem_of = {item.id: item.fields.get(field) for item in study.items}
    forms_by_problem: dict[str, list[str]] = {}
    for item_id in pool:
        problem = problem_of[item_id]
        name = canonical(["item", item_id] if problem is None else ["problem", problem])
        forms_by_problem.setdefault(name, []).append(item_id)
    return [
        balanced_order(forms, slot, seed=study.seed, name=name)[0]
        for name, forms in forms_by_problem.items()
    ]
