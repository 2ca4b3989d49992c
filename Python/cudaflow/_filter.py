"""One compiled filter, and what it asks of its inputs."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from ._library import Json, call, drop_released, library

# Is told the fraction that is done, and returns whether to go on.
Progress = Callable[[float], bool]


class Input(Protocol):
    def about(self) -> Json:
        """Its kind, and the pipeline's information: see Python/Native/HostSource.h."""

    def describe(self, time: float | None) -> Json:
        """Its data at that time: see Python/Native/MirrorData.h."""


class Filter:
    def __init__(self, name: str) -> None:
        self.name = name
        self.handle = call("new", **{"class": name})
        weakref.finalize(self, _delete, self.handle).atexit = False

    def invoke(self, method: str, *arguments: Any) -> Json:
        """Gives the method's "value", and whether it has "modified" the filter."""
        names = {"class": self.name, "method": method}
        return call("method", filter=self.handle, arguments=arguments, **names)

    def choose_array(self, index: int, association: int, array: str | int) -> None:
        call("choose", filter=self.handle, index=index, association=association, array=array)

    def inform(self, inputs: Sequence[Input | None], progress: Progress) -> Json:
        about = [None if one is None else one.about() for one in inputs]
        return call("inform", _answerer(inputs, progress), filter=self.handle, inputs=about)

    @contextmanager
    def update(
        self,
        inputs: Sequence[Input | None],
        progress: Progress,
        **request: Any,
    ) -> Iterator[Json]:
        """Gives the outcome, whose "output" must be taken inside the block."""
        request = {"time": None, "extent": None, "piece": 0, "pieces": 1, "ghosts": 0} | request
        try:
            yield call("update", _answerer(inputs, progress), filter=self.handle, **request)
        finally:
            call("release", filter=self.handle)
            drop_released()


def _delete(handle: int) -> None:
    library().cudaflow_delete(handle)
    drop_released()


def _answerer(inputs: Sequence[Input | None], progress: Progress) -> Callable[[Json], Any]:
    def answer(question: Json) -> Any:
        if "progress" in question:
            return progress(question["progress"])
        drop_released()  # or a long series would pile up
        source = inputs[question["port"]]
        return None if source is None else source.describe(question["time"])

    return answer
