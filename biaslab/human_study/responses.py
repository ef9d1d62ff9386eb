"""From the rows of a file that was collected elsewhere to one response for each answer."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from biaslab.core.items import OUTSIDE
from biaslab.core.study import Study
from biaslab.errors import InputError, listed
from biaslab.human_study import cells
from biaslab.loading import qualtrics
from biaslab.loading.tables import letters, read_table

Row = dict[str, object]


@dataclass(frozen=True)
class Layout:
    """Where things are in the file, as the user wrote it."""

    participant: str
    answers: Sequence[str]
    condition: str | None = None
    item: str | None = None
    tags: Sequence[str] = ()
    recode: Sequence[str] = ()
    finished_only: bool = False


@dataclass(frozen=True)
class Response:
    participant: str
    item: str
    condition: str
    factors: dict[str, str]
    tags: dict[str, str]
    text: str


@dataclass
class Responses:
    """Reads one file. `readable` says whether a text is an answer that the study can take."""

    path: Path
    layout: Layout
    study: Study
    readable: Callable[[str], bool]
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def read(self) -> list[Response]:
        layout, self._items = self.layout, [item.id for item in self.study.items]
        given = [layout.participant, layout.condition, layout.item, *layout.answers, *layout.tags]
        wanted = [
            name for each in given if each for name in (each, each.rpartition("=")[0]) if name
        ]
        table = read_table(self.path, wanted)
        self._columns = {letters(name): name for row in table for name in row}
        self._rows: list[Row] = [{letters(name): v for name, v in row.items()} for row in table]
        self._rows = [row for row in self._rows if self._counts(row)]
        self._levels: dict[str, dict[str, None]] = {}
        for name, level in (
            p for c in self.study.contrasts for cell in c.cells for p in cell.where.items()
        ):
            self._levels.setdefault(name, {})[level] = None
        self._named: dict[tuple[str, str], str | None] = {}
        who = self._column(layout.participant, "--participant")
        condition = self._source(layout.condition, "--condition", list(self.study.conditions))
        item = self._source(layout.item, "--item", self._items)
        answers = [self._answer_column(each) for each in layout.answers]
        tags = dict(map(self._tag_column, layout.tags))
        self._recodings(
            {column: self.readable for column, _, _ in answers}
            | {column: _among(self.study.factors.get(name, ())) for name, column in tags.items()}
            | {condition[0]: _among(self.study.conditions), item[0]: _among(self._items)}
        )
        return [
            r for row in self._rows for r in self._of_row(row, who, condition, item, answers, tags)
        ]

    def _counts(self, row: Row) -> bool:
        if qualtrics.is_trial_run(row):
            self.skipped["rows that Qualtrics marks as a preview, a test or spam"] += 1
            return False
        if self.layout.finished_only:
            finished = cells.text_of(row.get(self._column("Finished", "--finished-only")))
            if finished.lower() not in ("1", "true", "yes"):
                self.skipped["rows that are not finished"] += 1
                return False
        return True

    def _column(self, name: str, option: str) -> str:
        if letters(name) not in self._columns:
            raise InputError(
                f"{self.path} has no column '{name}' with anything in it, for {option}. "
                f"Its columns are: {listed(list(self._columns.values()))}."
            )
        return letters(name)

    def _source(self, given: str | None, option: str, names: list[str]) -> tuple[str, str | None]:
        """A column, or else the one name that holds for the whole file."""
        others = self._columns.keys() - {letters(each) for each in self.layout.answers}
        if given and letters(given) not in others and (name := cells.matched(given, names)):
            return "", name
        return (self._column(given, option) if given else ""), None

    def _answer_column(self, given: str) -> tuple[str, str | None, str | None]:
        """The column, and any item and condition that it stands for."""
        column, place = given, given if len(self.layout.answers) > 1 else ""
        if letters(given) not in self._columns and "=" in given:
            column, _, place = given.rpartition("=")
        column, conditions = self._column(column, "--answer"), list(self.study.conditions)
        if not place:
            return column, None, None
        if not self.layout.item and (item := cells.matched(place, self._items)):
            return column, item, None
        if condition := cells.matched(place, conditions):
            return column, None, condition
        for at in (at for at, sign in enumerate(place) if sign in "/_"):
            item = cells.matched(place[:at], self._items)
            if item and (condition := cells.matched(place[at + 1 :], conditions)):
                return column, item, condition
        raise InputError(
            f"--answer {given}: '{place}' is no item, condition or ITEM/CONDITION. Write "
            f"--answer COLUMN=NAME. Items: {listed(self._items)}. Conditions: {listed(conditions)}."
        )

    def _tag_column(self, given: str) -> tuple[str, str]:
        column, name = given, given
        if letters(given) not in self._columns and "=" in given:
            column, _, name = given.rpartition("=")
        return cells.matched(name, self.study.factors) or name, self._column(column, "--tag")

    def _recodings(self, takes: dict[str, Callable[[str], bool]]) -> None:
        """A recoding that names no column is for those which hold FROM, and can take TO."""
        takes.pop("", None)
        held = {c: {cells.folded(cells.text_of(row.get(c))) for row in self._rows} for c in takes}
        self._recoded: dict[tuple[str, str], str] = {}
        for given in self.layout.recode:
            old, sign, new = given.rpartition("=")
            if not sign:
                raise InputError(f"Write --recode FROM=TO, not '{given}'.")
            scope, colon, rest = old.partition(":")
            if colon and letters(scope) in takes:
                old, found = rest, [c for c in [letters(scope)] if cells.folded(rest) in held[c]]
            else:
                holding = [column for column in takes if cells.folded(old) in held[column]]
                found = [column for column in holding if takes[column](new)]
                if len({takes[column] for column in found or holding}) > 1:
                    raise InputError(
                        f"--recode {given} could be for {listed(found or holding)}. "
                        f"Check the name, or write --recode COLUMN:{given}."
                    )
                # A misspelt TO is applied all the same, so that the error shows it.
                found = found or holding
            for column in found:
                if self._recoded.setdefault((column, cells.folded(old)), new) != new:
                    raise InputError(f"'{old}' is recoded in two ways. Write COLUMN:{given}.")
            self.notes += [f"--recode {given} matched nothing."] * (not found)

    def _cell(self, row: Row, column: str) -> str:
        text = cells.text_of(row.get(column))
        return self._recoded.get((column, cells.folded(text)), text).strip()

    def _name(self, row: Row, column: str, what: str, names: Sequence[str]) -> str | None:
        text = self._cell(row, column)
        if (what, text) not in self._named:
            self._named[what, text] = cells.matched(text, names)
        if self._named[what, text] is None and not cells.is_blank(text):
            raise InputError(
                f"{self.path}, column '{self._columns[column]}': unknown {what} '{text}'. Choose "
                f"from: {listed(names)}. To map it, add --recode '{text}=NAME'."
            )
        return self._named[what, text]

    def _of_row(
        self,
        row: Row,
        who: str,
        conditions: tuple[str, str | None],
        items: tuple[str, str | None],
        answers: list[tuple[str, str | None, str | None]],
        columns: dict[str, str],
    ) -> Iterator[Response]:
        study, person = self.study, cells.text_of(row.get(who))
        person = "" if cells.is_blank(person) else person
        for column, item, condition in answers:
            text = self._cell(row, column)
            if condition and cells.is_blank(text):
                continue  # in a wide file, the columns of a person's other conditions are empty
            if not condition or any(conditions):
                stated = self._of(row, conditions, "condition", list(study.conditions))
                if condition and stated and condition != stated:
                    raise InputError(
                        f"Participant {person} is in '{stated}', but has an answer under "
                        f"'{self._columns[column]}', which is for '{condition}'."
                    )
                condition = condition or stated
            item = item or self._of(row, items, "item", self._items)
            factors = {
                name: self._level(row, name, columns)
                for name in study.factors
                if name not in study.model_factors
            }
            known = {"participant": person, "condition": condition, "item": item} | factors
            if lacks := next((name for name, value in known.items() if not value), None):
                kind = "empty answers" if cells.is_blank(text) else "answers"
                self.skipped[f"{kind} with no {lacks}"] += 1
                continue
            tags = {n: self._cell(row, c) for n, c in columns.items() if n not in study.factors}
            levels = {name: str(level) for name, level in factors.items()}
            tags = {
                n: cells.matched(t, self._levels.get(n, ())) or t
                for n, t in tags.items()
                if not cells.is_blank(t)
            }
            yield Response(person, str(item), str(condition), levels, tags, text)

    def _of(
        self, row: Row, source: tuple[str, str | None], what: str, names: list[str]
    ) -> str | None:
        column, name = source
        if column:
            return self._name(row, column, what, names)
        if name or len(names) == 1:
            return name or names[0]
        if what == "item" and not _needs_items(self.study):
            return OUTSIDE
        raise InputError(f"Add --{what} with a column, or with one of: {listed(names)}.")

    def _level(self, row: Row, factor: str, columns: dict[str, str]) -> str | None:
        levels = list(self.study.factors[factor])
        if factor in columns:
            return self._name(row, columns[factor], f"level of {factor}", levels)
        if len(levels) > 1:
            raise InputError(f"The study has the factor {factor}. Add --tag COLUMN={factor}.")
        return levels[0]


def _needs_items(study: Study) -> bool:
    return isinstance(study.answer, str) or any(contrast.only for contrast in study.contrasts)


def _among(names: Sequence[str] | dict[str, str]) -> Callable[[str], bool]:
    return lambda text: cells.matched(text, names) is not None
