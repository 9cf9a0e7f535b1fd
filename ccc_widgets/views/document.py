"""The plan of a report: which views it holds, in which order."""

import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import Any

from ccc_widgets.scene import Block, Scene, Sentence

View = Callable[[Any], Scene | Sequence[Block]]


@dataclass(frozen=True)
class Document:
    title: str
    chapters: dict[str, Sequence[View]]
    """Views by heading. The first chapter stands under the title with no heading of its own."""
    stamp: tuple[str, ...] = ()
    """What every figure must say about the data, because figures travel alone."""


def provenance(state: Any) -> list[Block]:
    """What a reader needs in order to repeat the analysis."""
    packages = ("ccc_widgets", "numpy", "scipy", "pandas", "matplotlib")
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    text = f"Made on {date.today()} with {versions} and Python {platform.python_version()}."
    return [Sentence(f"{text} Seed: {state.seed}.", "quiet")]
