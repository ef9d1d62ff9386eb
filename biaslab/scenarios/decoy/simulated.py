"""Respondents who weigh quality against price, with a fixed weight for each product."""

import math

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import push, usual_respondents

_WEIGHT_SD = 0.4
_NOISE_SD = 0.2
_PULL = 0.25
_CARE = 5
"""How sharply a careless respondent's chances follow the worth of the offers."""


def _worth(asked: Asked, offer: str) -> float:
    item = asked.item
    weight_of_quality = math.exp(_WEIGHT_SD * asked.taste(item["product"]))
    level = float(item[f"{offer}_level"])
    price = float(item[f"{offer}_price"])
    return weight_of_quality * math.log(level) - math.log(price)


def _lead_of_target(asked: Asked) -> float:
    return _worth(asked, "target") - _worth(asked, "competitor")


def perfect(asked: Asked) -> str:
    return "target" if _lead_of_target(asked) > 0 else "competitor"


def noisy(asked: Asked) -> str:
    pull = _PULL * push(asked, up_in="with-decoy", down_in="without")
    lead = _lead_of_target(asked) + pull + asked.rng.gauss(0, _NOISE_SD)
    return "target" if lead > 0 else "competitor"


def careless(asked: Asked) -> str:
    """Luce's rule: it may pick any offer, even the decoy, at odds that no other offer affects."""
    offers = ["target", "competitor"]
    if asked.condition == "with-decoy":
        offers.append("decoy")
    odds = [math.exp(_CARE * _worth(asked, offer)) for offer in offers]
    [offer] = asked.rng.choices(offers, odds)
    return offer


def thrifty(asked: Asked) -> str:
    is_cheaper = float(asked.item["target_price"]) < float(asked.item["competitor_price"])
    return "target" if is_cheaper else "competitor"


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("careless, and may pick the decoy", careless),
    Simulated("always the cheapest, with lapses", thrifty, lapses=0.3),
]
