"""What a command is. A scenario's own are in its `commands` module."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from threeway_board._journal.journal import Journal
from threeway_board._storage.opening import open_game
from threeway_board._storage.scenario_file import load_scenario


class Answer(NamedTuple):
    text: str
    data: dict[str, Any]


class Command(NamedTuple):
    run: Callable[[Namespace], Answer]  # its name is the command's, and its docstring the help
    arguments: Callable[[ArgumentParser], object] = lambda _: None
    file: bool = True
    output: str = ""
    scenario: bool = True


def journal_in(options: Namespace) -> Journal:
    opened = open_game(options.file, load_scenario(options.scenario))
    options.notes = opened.notes
    return opened.journal
