"""The command's side of the protocol of `termboard scorer`, with or without `--keep-running`."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from typing import TypedDict


class Segment(TypedDict):
    """These are the fields of an input line that the adapters read."""

    langs: str
    source: str
    output: str
    references: list[str]


Score = Callable[[list[Segment]], Iterable[float]]


def answer_submissions(load: Callable[[], Score]) -> None:
    """Calls `load` once, and the function that it gives once for each submission."""
    # Only scores may reach stdout. Whatever the libraries print, from their import on, goes to stderr.
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    score = load()
    segments: list[Segment] = []

    def answer(end: str) -> None:
        if segments:
            results.writelines(f"{value}\n" for value in score(segments))
        results.write(end)
        results.flush()
        segments.clear()

    for line in sys.stdin.buffer:
        if line.strip():
            segments.append(json.loads(line))
        else:
            answer("\n")
    answer("")


def require_references(segments: list[Segment], metric: str) -> None:
    if not all(segment["references"] for segment in segments):
        sys.exit(f"error: {metric} needs references, and this test set has none.")
