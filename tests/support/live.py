"""Scripted people in live groups. For tests and benchmarks, never for results."""

import sqlite3
import time
from contextlib import closing

import biaslab
from tests.support.groups import group_study
from tests.support.participant import Participant

TALK = {"name": "talk", "text": "Say something.", "share": True}
VOTE = {"name": "vote", "text": "Guess.", "answer": "number", "combine": "mean"}


def live_app(*steps, members=2, people=None, model=None, group=None, study=None, **settings):
    """`settings` are those under `questionnaire.groups`."""
    definition = group_study(
        *(steps or [TALK, VOTE]), group={"members": members} | (group or {}), **(study or {})
    )
    changes = {f"questionnaire.groups.{key}": value for key, value in settings.items()}
    return biaslab.create_app(definition, set=changes, people=people, model=model)


class Member(Participant):
    def join(self):
        """Go through the pages before the lobby, and into it."""
        self.open()
        while self.asking and not self.is_at_turn:
            self.answer()
        return self

    @property
    def is_at_turn(self):
        return bool(self.page.select("form[action$='/group/answer']"))

    @property
    def is_waiting(self):
        return bool(self.page.select("script[data-pulse]")) and not self.is_at_turn

    @property
    def name(self):
        return self.page.select_one(".brief p").text.removeprefix("You are ").rstrip(".")

    @property
    def chat(self):
        return [" ".join(line.get_text(" ").split()) for line in self.page.select(".bubble")]

    @property
    def pulse_address(self):
        return self.page.select_one("script[data-pulse]")["data-pulse"]

    def pulse(self):
        return self.http.get(self.pulse_address).json()

    def say(self, text):
        return self.answer(q1=text)

    def leave(self):
        return self.open("/group/leave").answer()


def until(holds, *members, seconds=20):
    """Have these members reload their pages, as waiting browsers do, until something holds."""
    give_up = time.monotonic() + seconds
    while True:
        for member in members:
            member.open()
        if holds():
            return
        assert time.monotonic() < give_up, [member.text for member in members]
        time.sleep(0.02)


def at_their_turns(*members):
    until(lambda: all(member.is_at_turn for member in members), *members)


def seated(site, count, links=None):
    """People who have been put in a group, in the order of their roles."""
    members = [Member(site, link).join() for link in links or ["/"] * count]
    until(lambda: all(member.page.select(".brief") for member in members), *members)
    return sorted(members, key=lambda member: member.name)


def play_to_end(*members, **given):
    def all_have_codes():
        for member in members:
            if member.is_at_turn:
                member.answer(**given)
        return all(member.code for member in members)

    until(all_have_codes, *members)


def stored(query, *values, db="biaslab.db"):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(query, values).fetchall()


def outcomes():
    return sorted(outcome for (outcome,) in stored("select outcome from participants"))
