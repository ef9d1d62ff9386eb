"""Fill a results file with scripted people, who each take one item of choice-evaluation.

python benchmarks/scripted_people.py COUNT FILE
"""

import sys
from pathlib import Path

from questionnaire_load import filled_in

import biaslab
from biaslab.store.store import Store


def main() -> None:
    count, db = int(sys.argv[1]), sys.argv[2]
    settings = {"questionnaire.items": 1, "questionnaire.target": count}
    app = biaslab.create_app("choice-evaluation", db=db, set=settings, arrivals_per_hour=10**6)
    for number in range(count):
        browser = app.test_client()
        page = browser.get("/").text
        while 'id="code"' not in page:
            response = browser.post("/", data=filled_in(page, number), follow_redirects=True)
            if response.status_code != 200:
                raise SystemExit(f"A page was refused:\n{response.text}")
            page = response.text
    with Store.open(Path(db)) as store:
        store.empty_the_log()  # so that a copy of the one file has everything


if __name__ == "__main__":
    main()
