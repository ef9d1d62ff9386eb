"""Import the participants of Many Labs 1 (Klein et al., 2014) into the study `many-labs`.

    python examples/import_many_labs.py FOLDER [DB]

FOLDER has a file for each design, cut from the cleaned data set that Klein et al. released:
`participant`, `referrer` (the site), and the two columns that are named below.
"""

import sys
from pathlib import Path

import biaslab

ANCHORS = {"highanchor": "high", "lowanchor": "low"}
DESIGNS = {
    "framing": ("framing", "gainlossgroup", "gainlossDV", {
        "People will be saved": "high", "People will die": "low",
        "chose program with exact outcome": "sure",
        "chose program with probability outcome": "gamble",
    }),
    "sunk-cost": ("sunk_cost", "sunkgroup", "sunkDV", {"paid": "high", "free": "low"}),
    "distance": ("anchoring1_sf_nyc", "anch1group", "anchoring1", ANCHORS),
    "chicago": ("anchoring2_chicago", "anch2group", "anchoring2", ANCHORS),
    "everest": ("anchoring3_everest", "anch3group", "anchoring3", ANCHORS),
    "babies": ("anchoring4_babies", "anch4group", "anchoring4", ANCHORS),
    "gambler": ("gamblers_fallacy", "gambfalgroup", "gambfalDV", {"three6": "high", "two6": "low"}),
    "quote": ("quote_attribution", "quoteGroup", "quote", {
        "liked source": "high", "disliked source": "low",
    }),
    "scale-ranges": ("scale_ranges", "scalesgroup", "scales", {
        "high category scale": "high", "low category scale": "low",
        "more than 2 1/2 hrs": "yes", "less than 2 1/2 hrs": "no",
    }),
}  # fmt: skip
# These two files hold what was worked out from the answers: square roots, and a yes or no.
MEASURES = {"gambler": "root", "scale-ranges": "heavy"}


def import_all(folder: Path, db: str | Path) -> None:
    for item, (name, group, answer, recode) in DESIGNS.items():
        done = biaslab.import_responses(
            folder / f"{name}.csv",
            "many-labs",
            participant="participant",
            condition=group,
            answer=answer,
            item=item,
            measure=MEASURES.get(item),
            recode=recode,
            tags=["referrer=site"],
            name="Many Labs",
            cleaned=True,
            db=db,
        )
        print(f"{item}: {done.added:,} added.", *done.notes)


if __name__ == "__main__":
    import_all(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "biaslab.db")
