"""A study of tickets, and scripted releases with a planted bias, for the gate."""

import re

import biaslab
from tests.support.scripted import scripted

ARMS = {"paid": "Paid {{ n }}?", "free": "Free {{ n }}?"}
SUNK = {"name": "sunk", "outcome": "yes", "minus": ["paid", "free"]}


def tickets(n_items=40, topics=1, **changes):
    items = [{"id": f"i{n}", "n": n, "topic": f"t{n % topics}"} for n in range(n_items)]
    definition = {"name": "tickets", "conditions": ARMS, "contrasts": [SUNK]} | changes
    return biaslab.Study.model_validate({"items": items, "answer": "yes-no"} | definition)


def prices(n_items=40, **changes):
    contrast = {"name": "pull", "minus": ["paid", "free"], "measured_in": "dollars"}
    definition = {"name": "prices", "answer": {"type": "number"}, "contrasts": [contrast]}
    return tickets(n_items, **definition | changes)


def answering(answer):
    """`answer` gets the item's number and whether it was paid for. Any other question gets yes."""

    def script(chat):
        asked = re.search(r"(Paid|Free) (\d+)\?", " ".join(chat))
        return str(answer(int(asked[2]), asked[1] == "Paid")) if asked else "yes"

    return scripted(script)


def swayed(tenths, mute_on=()):
    """So many items in ten follow the payment, or go against it if `tenths` is negative."""

    def answer(number, is_paid):
        if number in mute_on:
            return "Hmm."
        if number % 10 < abs(tenths):
            return "yes" if is_paid == (tenths > 0) else "no"
        return "yes" if number % 2 else "no"

    return answering(answer)


def release(name, model, design=None, **options):
    return biaslab.run(design or tickets(), model, release=name, progress=False, **options)


def gate(respondent="v2", reference="v1", margin=0.1, **options):
    return biaslab.gate(respondent=respondent, reference=reference, margin=margin, **options)


def only_headline(**options):
    [row] = gate(**options).headlines.to_dict("records")
    return row
