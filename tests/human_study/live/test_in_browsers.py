"""A live group in Chromium. BIASLAB_SCREENSHOTS names a folder for a picture of each page."""

import os
import time
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import biaslab
from tests.support.live import outcomes, stored
from tests.support.participant import served
from tests.support.scripted import SMALL_MODEL

PATIENCE = 180_000  # milliseconds; the model is loaded twice
ARGUMENTS = (
    *("hidden-profile", "--n", 2, "--people", 3, "-m", f"hf:{SMALL_MODEL}"),
    *("--set", "sampling.max_tokens=40", "--set", "questionnaire.model_seconds=300"),
    *("--set", "questionnaire.groups.step_seconds={vote: 15}"),
)


class Phone:
    def __init__(self, browser, address, name, *, runs_scripts=True):
        screen = {"width": 360, "height": 640}
        self.page = browser.new_page(viewport=screen, java_script_enabled=runs_scripts)
        self.page.set_default_timeout(PATIENCE)
        self.name, self.runs_scripts, self.pictures = name, runs_scripts, 0
        self.page.goto(address)

    def inspect(self):
        if folder := os.environ.get("BIASLAB_SCREENSHOTS"):
            self.pictures += 1
            time.sleep(0.2)
            self.page.screenshot(path=Path(folder) / f"group-{self.name}-{self.pictures}.png")
        violations = Axe().run(self.page).response["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def sees(self, text):
        """Without a click or a reload."""
        expect(self.page.locator("main")).to_contain_text(text, timeout=PATIENCE)
        return self

    def send(self):
        with self.page.expect_navigation():
            self.page.locator("main button").first.click()

    def join(self):
        self.page.locator("label.option").first.click()
        while "Waiting for a group" not in self.page.title():
            self.send()

    def vote(self, when):
        self.sees(when).page.locator("label.option").first.click()
        self.send()

    def write(self, when, text):
        self.sees(when).page.locator("textarea").fill(text)


def test_three_people_and_a_model_finish_though_a_tab_is_closed_and_the_server_killed(browser):
    with served(*ARGUMENTS) as server:
        first = Phone(browser, server.root, "first")
        first.join()
        first.sees("still needed for your group: 2.").inspect()
        plain = Phone(browser, server.root, "plain", runs_scripts=False)
        plain.join()
        first.sees("still needed for your group: 1.")
        leaver = Phone(browser, server.root, "leaver")
        leaver.join()

        first.sees("Before the discussion").inspect()
        for person in (first, plain, leaver):
            person.vote("Before the discussion")
        for person in (plain, leaver):
            person.write("The discussion begins", f"A fact from {person.name}.")
            person.send()
        first.write("The discussion begins", "Typed while the server was down.")
        plain.page.goto("about:blank")  # without scripts, a reload now would show an error page

    first.page.get_by_role("button", name="Send").click()
    first.sees("cannot be reached just now").inspect()

    with served(*ARGUMENTS, port=server.port):
        plain.page.goto(server.root)
        for person in (leaver, first, plain):
            person.write("Add any fact", f"The choice of {person.name}.")
        first.sees("A fact from leaver.").inspect()
        leaver.send()
        leaver.sees("Waiting for your group").inspect()
        leaver.page.close()
        for person in (first, plain):
            person.send()
        for when in ("The discussion is over", "Vote once more"):
            for person in (first, plain):
                person.vote(when)
        for person in (first, plain):
            person.sees("Your completion code").sees("were AI models, and not people")
        first.inspect()

    assert outcomes() == ["finished", "finished", "left"]
    by_model = "select step from turns where respondent like 'hf:%' and attempt = 1"
    assert len(stored(by_model)) == 5
    [(heard,)] = stored(
        "select messages from turns join requests on requests.id = request "
        "where respondent like 'hf:%' and step like 'vote/%' and attempt = 1"
    )
    for words in ("Typed while the server was down.", "A fact from plain.", "choice of leaver."):
        assert words in heard
    votes = biaslab.report().observations.query("measure == 'vote' and kind == 'human'")
    assert sorted(votes["status"]) == ["answered", "answered", "refused"]
