"""What the two figures of a group draw: the members' answers by arm and stage."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row, Studies, groups
from biaslab.analysis.live_groups import SAME_CAST, are_live
from biaslab.analysis.quantities import level
from biaslab.core.answers import Number, Options, Scale, Text
from biaslab.core.figures import Figure as Declared
from biaslab.core.group_keys import GroupKeys
from biaslab.core.live_filing import kind_of, together
from biaslab.core.live_groups import LIVE_GROUP_TAG, PLAYER_TAG
from biaslab.core.study import Study
from biaslab.report.figures import group_labels
from biaslab.report.figures.respondents import Whose, whose_each
from biaslab.report.figures.style import COLOURS
from biaslab.report.names import Names

OTHER = "any other answer"
UNREADABLE = "no readable answer"

_LOG_RATIO = 200
"""Positive numbers that differ by more than this factor get a logarithmic scale."""


class Stage(NamedTuple):
    measure: str
    round: int


@dataclass(frozen=True, eq=False)
class Opinions:
    """The members' answers under one cast, for one figure."""

    declared: Declared
    study: Study
    about: Row
    """The first of the observations."""
    answers: pd.DataFrame
    """With `arm`, `condition`, `factors`, `item`, `group`, `seed`, `repeat`, `member`, `measure`,
    `round`, `answered`, `value`, `hears`, `live_group` and `player`. An arm is a condition at one
    level of each factor."""
    whose: Whose
    is_for_page: bool = False
    part: slice = field(default_factory=lambda: slice(None))
    """Which of the arms are drawn, where one figure would be too tall for the page."""

    @property
    def are_imported(self) -> bool:
        """Whether people gave them outside a live group, where the study's design may not hold."""
        is_live = LIVE_GROUP_TAG in self.about["tags"]
        return isinstance(self.about["participant"], str) and not is_live

    @cached_property
    def are_numbers(self) -> bool:
        is_wanted = self.answers["answered"] & (self.answers["item"] == self.first_item)
        values = self.answers.loc[is_wanted, "value"]
        return bool(len(values)) and all(isinstance(value, int | float) for value in values)

    @cached_property
    def have_one_scale(self) -> bool:
        """Whether all items' numbers have the same two ends, or the study itself averages them.

        A step's raw answers do not count as averaged, since a contrast pairs them within items.
        """
        quantities = [*self.study.contrasts, *self.study.summaries]
        averaged = {each.measure for each in quantities if each.transform == "none"}
        if self.study.group:
            averaged -= {step.name for step in self.study.group.steps}
        for measure in set(self.declared.measures) - averaged:
            answer = self.study.group.answer_of(measure) if self.study.group else None
            if not isinstance(answer, Number) or answer.min is None or answer.max is None:
                return False
        return all(
            isinstance(value, int | float)
            for value in self.answers.loc[self.answers["answered"], "value"]
        )

    @cached_property
    def scale_ends(self) -> tuple[float, ...]:
        """Those of a rating scale, which is drawn whole. Other numbers have none."""
        ends: list[float] = []
        for measure in self.declared.measures:
            answer = self.study.group.answer_of(measure) if self.study.group else None
            if isinstance(answer, Scale):
                ends += [answer.min, answer.max]
        return tuple(ends)

    @cached_property
    def first_item(self) -> str:
        """The first of those that were run in the most arms."""
        return str(self.answers.groupby("item", sort=False)["arm"].nunique().idxmax())

    @cached_property
    def of_first_item(self) -> pd.DataFrame:
        return self.answers[self.answers["item"] == self.first_item]

    @cached_property
    def choices(self) -> pd.DataFrame:
        """The answers with their `category`: of all items if they can be pooled, or of one."""
        answers = self.answers
        if not self._keys_mean_the_same_in_every_item():
            answers = self.of_first_item
        return answers.assign(category=_categories_of(answers))

    def _keys_mean_the_same_in_every_item(self) -> bool:
        """Not so for keys such as A or 2, which are mere labels, or for items' own options."""
        keys = set(self.answers.loc[self.answers["answered"], "value"].astype(str))
        if keys <= {"yes", "no"}:
            return True
        if any(len(key) == 1 for key in keys):
            return False
        steps = self.study.group.steps if self.study.group else ()
        if not any(step.answer == "from-item" for step in steps):
            return True
        stated = [item.fields.get("answer") for item in self.study.items]
        options = [answer.get("options") for answer in stated if isinstance(answer, dict)]
        return len({frozenset(each) for each in options if isinstance(each, dict)}) == 1

    def arms_in(self, answers: pd.DataFrame) -> list[str]:
        """In the order of the study's conditions."""
        order = {condition: place for place, condition in enumerate(self.study.conditions)}
        arms = answers.drop_duplicates("arm")
        condition_of = dict(zip(arms["arm"], arms["condition"], strict=True))
        return sorted(condition_of, key=lambda arm: order.get(condition_of[arm], len(order)))

    def stages_in(self, answers: pd.DataFrame) -> list[Stage]:
        pairs = answers[["measure", "round"]].drop_duplicates()
        stages = [Stage(*pair) for pair in pairs.itertuples(index=False, name=None)]
        measures = self.declared.measures
        return sorted(stages, key=lambda stage: (measures.index(stage.measure), stage.round))

    @cached_property
    def label_of(self) -> dict[str, str]:
        """For each category of `choices`."""
        items = set(self.choices["item"])
        return {
            key: group_labels.answer_label(key, self.study, self.declared.measures, items)
            for key in set(self.choices["category"])
        }

    @property
    def value_label(self) -> str:
        return group_labels.value_label(self.study, self.declared.measures, self.declared.axis)

    @property
    def share_label(self) -> str:
        return self.declared.axis or "Share of answers"


def each_opinions(
    observations: pd.DataFrame, studies: Studies, kind: str, names: Names
) -> list[Opinions]:
    """For each cast and each of its study's figures of this kind, unless there is no answer."""
    parts = list(_each_cast(observations, studies, kind))
    everyone = whose_each([about for _, _, about, _ in parts], names)
    return [Opinions(*part, whose) for part, whose in zip(parts, everyone, strict=True)]


def _each_cast(
    observations: pd.DataFrame, studies: Studies, kind: str
) -> Iterator[tuple[Declared, Study, Row, pd.DataFrame]]:
    if kind == "on-network":
        observations = _live_groups_whole(observations)
    for _, study, rows in groups(observations, studies):
        for declared in declared_figures(study, kind):
            wanted = rows[rows["measure"].isin(declared.measures)]
            scorings = wanted["scoring"].dropna()
            if len(scorings):  # different scorers are never pooled, so the first is drawn
                wanted = wanted[wanted["scoring"].isna() | (wanted["scoring"] == scorings.iloc[0])]
            answers = _answers_of_members(wanted)
            if not answers.empty:
                [about] = wanted.sort_values("scoring").head(1).to_dict("records")
                yield declared, study, about, answers


def _live_groups_whole(observations: pd.DataFrame) -> pd.DataFrame:
    """A network is drawn with all its members, under the names of all who played them."""
    is_live = are_live(observations)
    if not is_live.any():
        return observations
    of_members = observations[is_live & level(observations, "role").notna()]
    players = of_members.groupby(SAME_CAST)["respondent"].transform(together)
    whole = of_members.assign(respondent=players, kind=players.map(kind_of))
    return pd.concat([observations[~is_live], whole])


def declared_figures(study: Study, kind: str) -> list[Declared]:
    """A group study that declares neither kind has both, for its closed steps."""
    if study.group and not any(figure.is_of_a_group for figure in study.figures):
        return [Declared(kind=kind, measures=steps) for steps in _closed_steps(study.group)]
    return [figure for figure in study.figures if figure.kind == kind]


def _closed_steps(keys: GroupKeys) -> list[tuple[str, ...]]:
    """Steps are stages of one opinion only if they have the same options, or the same question."""
    steps_by_opinion: dict[tuple[str, ...], list[str]] = {}
    for step in keys.steps:
        if isinstance(step.answer, Text) and not step.actions:
            continue
        question = "" if isinstance(step.answer, Options) or step.actions else step.text
        opinion = (repr(step.answer), question, *step.actions)
        steps_by_opinion.setdefault(opinion, []).append(step.name)
    return [tuple(steps) for steps in steps_by_opinion.values()]


def _answers_of_members(rows: pd.DataFrame) -> pd.DataFrame:
    is_free_text = (rows["status"] == "answered") & rows["value"].isna()
    rows = rows[~is_free_text]
    tags = list(rows["tags"])
    live_group = level(rows, LIVE_GROUP_TAG)
    arms = zip(rows["condition"], rows["factors"], strict=True)
    answers = rows[["condition", "factors", "item", "measure"]].assign(
        arm=[labels.with_factors(condition, {"factors": factors}) for condition, factors in arms],
        group=rows.groupby([rows["seed"], rows["repeat"], live_group.fillna("")]).ngroup(),
        live_group=live_group,
        player=level(rows, PLAYER_TAG),
        seed=rows["seed"],
        repeat=rows["repeat"],
        member=[_number_in(each.get("member")) for each in tags],
        round=[_number_in(each.get("round")) for each in tags],
        answered=rows["status"] == "answered",
        value=pd.Series([_plain(value) for value in rows["value"]], rows.index, dtype=object),
        hears=[each.get("hears") for each in tags],
    )
    has_imports = (rows["participant"].notna() & live_group.isna()).any()
    if has_imports and (answers["member"] == 0).any():
        # Imported people may have no seat, and are then numbered as they come.
        people = rows["participant"].groupby([answers["arm"], answers["item"], answers["group"]])
        answers["member"] = people.transform(lambda ids: pd.factorize(ids)[0] + 1).astype(int)
    return answers[answers["member"] > 0]


def _number_in(tag: str | None) -> int:
    """0 if there is none."""
    return int(tag) if tag and tag.isdecimal() else 0


def _plain(value: object) -> object:
    """The several keys of a multi-choice count as one answer."""
    return ", ".join(value) if isinstance(value, list | tuple) else value


def first_group(answers: pd.DataFrame) -> pd.DataFrame:
    is_first: pd.Series[bool] = answers["group"] == answers["group"].min()
    return answers[is_first]


def _categories_of(answers: pd.DataFrame) -> "pd.Series[str]":
    """Each answer as a text. The rarest count as one, since few colours can be told apart."""
    texts = answers["value"].astype(str)
    counts = texts[answers["answered"]].value_counts()
    if len(counts) > len(COLOURS) - 1:
        texts = texts.where(texts.isin(counts.index[: len(COLOURS) - 2]), OTHER)
    return texts.where(answers["answered"], UNREADABLE)


def in_legend_order(categories: "pd.Series[str]") -> list[str]:
    """The readable ones. A category's colour is that of its place."""
    return sorted(set(categories) - {UNREADABLE}, key=lambda name: (name == OTHER, name))


def needs_log_scale(answers: pd.DataFrame) -> bool:
    values = answers.loc[answers["answered"], "value"].astype(float)
    return bool(values.min() > 0 and values.max() > _LOG_RATIO * values.min())
