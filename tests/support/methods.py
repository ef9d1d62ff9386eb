"""The methods text of some results, as one text for each heading."""

from biaslab.report.methods import methods
from biaslab.store.store import Store


def methods_of(results):
    with Store.reading(results.db) as store:
        passages = methods(store, results._analysis)
    return {passage.heading: " ".join(passage.paragraphs) for passage in passages}


def assert_says(text, *phrases):
    assert [phrase for phrase in phrases if phrase not in text] == [], text
