"""A progress bar on stderr."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Self

from rich import progress
from rich.console import Console
from rich.table import Column
from rich.text import Text


class _Calls(progress.ProgressColumn):
    """Calls move long before trials do when a model is slow."""

    def render(self, task: progress.Task) -> Text:
        return Text(f"trials, {task.fields['calls']()} calls")


class ProgressBar:
    def __init__(self, *, visible: bool) -> None:
        self._console = Console(stderr=True, quiet=not visible)
        if self._console.is_jupyter and not find_spec("ipywidgets"):  # which the bar needs there
            self._console = Console(
                stderr=True, quiet=not visible, force_jupyter=False, force_terminal=False
            )
        self._bar = progress.Progress(
            progress.TextColumn(
                "{task.description}", markup=False, table_column=Column(overflow="fold")
            ),
            progress.BarColumn(bar_width=12),
            progress.MofNCompleteColumn(),
            _Calls(),
            progress.TimeElapsedColumn(),
            console=self._console,
            disable=not (self._console.is_terminal or self._console.is_jupyter),
            redirect_stdout=False,
        )
        self._task = progress.TaskID(-1)
        self._tenths = 0

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def begin(self, label: str, total: int, done: int, calls: Callable[[], int]) -> None:
        self._task = self._bar.add_task(label, total=total, completed=done, calls=calls)
        self._tenths = -1
        self.advance(0)

    def advance(self, trials: int) -> None:
        self._bar.advance(self._task, trials)
        task = self._bar.tasks[-1]
        # In a log file there is no bar to redraw, so each tenth gets a line.
        if self._bar.disable and (tenths := int(task.percentage // 10)) > self._tenths:
            self._tenths = tenths
            self.say(f"{task.description}: {task.completed:.0f} of {task.total} trials")

    def say(self, text: str) -> None:
        self._console.print(Text(text), soft_wrap=True)
