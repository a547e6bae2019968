"""Progress bars for long commands. They go to stderr, and only if that is a terminal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float, float | None], None]]:
    """Gives a function to call with how much is done, and of how much."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console  # slow to load
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results bound for a file must not join the bar
    ) as progress:
        task = progress.add_task(escape(doing), total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)


def with_progress(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    with progress_bar(doing) as show:
        for done, item in enumerate(items):
            show(done, total)
            yield item
