"""Finding a misspelt measure in a study with `derive`, before any call is paid for."""

import ast

from biaslab import aliases
from biaslab.analysis.derived import derived
from biaslab.errors import InputError, listed
from biaslab.graphs.dry_run import chance_observations
from biaslab.loading import code
from biaslab.loading.neighbours import neighbours_of, read_source
from biaslab.runtime.design import Design

_ITEMS_TRIED = 20
_REPEATS_TRIED = 3


def check_measure_names(design: Design) -> None:
    """A measure must be stored, be spelt out in the code of `derive`, or come out of a dry run.

    The dry run alone would not do, since some measures arise only from rare answers.
    """
    study = design.study
    if not (study.derive and study.is_single_turn):
        return
    stored = study.stored_measures
    known = {*stored, *_texts_in_code(aliases.code_of("derive", study.derive))}
    quantities = [*study.contrasts, *study.summaries]
    doubted = [quantity for quantity in quantities if quantity.measure not in known]
    if not doubted:
        return

    small = study.model_copy(
        update={"items": study.items[:_ITEMS_TRIED], "repeats": _REPEATS_TRIED}
    )
    observations = chance_observations(Design(small, design.protocol, list(study.conditions)))
    derived_rows = derived(observations, {(study.name, 1): small})
    derived_names = dict.fromkeys(row["measure"] for row in derived_rows)
    for quantity in doubted:
        if quantity.measure not in derived_names:
            raise InputError(
                f"{study.name}: the measure '{quantity.measure}' of '{quantity.name}' is neither "
                f"stored nor derived. A dry run gives: {listed([*stored, *derived_names])}."
            )


def _texts_in_code(reference: str) -> set[str]:
    """Each string in the function's file, and in the files beside it that it imports."""
    path = code.file_of(reference)
    texts = set()
    for file in (path, *(neighbour.path for neighbour in neighbours_of(path))):
        for node in ast.walk(ast.parse(read_source(file))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.add(node.value)
    return texts
