"""Read the command line, run one command, and print its answer."""

import argparse
import gc
import io
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from threeway_board._cli import commands
from threeway_board._geometry.table import Edge
from threeway_board._model.errors import BadInput
from threeway_board._model.scenario import Rules
from threeway_board._version import __version__

_PROGRAM = "threeway-board"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


def _add_scenario(parser: argparse.ArgumentParser, default: Rules = Rules.THREE_ARMIES) -> None:
    parser.add_argument(
        "--scenario", default=default, help=f"three-armies, treasures or a scenario file (default: {default})"
    )


def _command_parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = _Parser(
        prog=_PROGRAM,
        usage=f"{_PROGRAM} [FILE] [--scenario SCENARIO]\n       {_PROGRAM} COMMAND ...",
        description="With no command, opens the window. FILE is a saved game or a model sheet.",
    )
    parser.add_argument("--version", action="version", version=__version__)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", prog=_PROGRAM, required=True)

    def command(
        function: Callable[[argparse.Namespace], commands.Answer],
        *,
        file: bool = True,
        output: str = "",
        scenario: Rules | None = Rules.THREE_ARMIES,
    ) -> argparse.ArgumentParser:
        sub = subparsers.add_parser(function.__name__, help=function.__doc__, description=function.__doc__)
        sub.set_defaults(function=function)
        sub.add_argument("--json", action="store_true", help="print one JSON object, numbers unrounded")
        if file:
            sub.add_argument("file", type=Path, metavar="FILE", help="a saved game or a model sheet")
        if output:
            sub.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=output)
        if scenario:
            _add_scenario(sub, scenario)
        return sub

    measure = command(commands.measure)
    measure.add_argument("a", metavar="A", help="a model, a unit, objective, treasure-1 or -2, an edge, or X,Y")
    measure.add_argument("b", metavar="B", help="likewise")
    measure.add_argument("--within", metavar="N", help="judge the distance against this range")
    command(commands.score)
    arrival = command(commands.arrival, file=False)
    arrival.add_argument("--roll", required=True, metavar="N", help="the die, after Might")
    arrival.add_argument("--at", metavar="X,Y", help="a point to check")
    arrival.add_argument("--north", type=str.lower, choices=[edge.value for edge in Edge], default="top")
    arrival.add_argument("--order", metavar="A,B,C", help="the players in priority order")
    arrival.add_argument("--player", help="whose warband it is")
    command(commands.render, output="a .png, .svg or .pdf file")
    command(commands.report, output="an .html or .pdf file")
    command(commands.convert, output="a .csv file for a model sheet; any other name for a saved game")
    draft = command(commands.draft, file=False, scenario=Rules.TREASURES)
    draft.add_argument("--owners", required=True, metavar="A,B,C,C,B,A", help="who has sectors 1 to 6")
    carry = command(commands.carry, file=False, scenario=Rules.TREASURES)
    carry.add_argument("groups", nargs="+", metavar="GROUP", help="models, Strength and Wounds, such as 25xS4W1")
    carry.add_argument("--wounds-lost", default="0", metavar="N", help="taken from the first group")
    carry.add_argument("--dwarves", action="store_true")
    army = command(commands.army, file=False, scenario=None)
    army.add_argument("list", type=Path, metavar="LIST", help="a list builder's export, or a typed list")
    photo = command(commands.photo, file=False, scenario=None)
    photo.add_argument("image", type=Path, metavar="IMAGE", help="JPEG, PNG, WebP or HEIC")
    photo.add_argument("--marks", type=Path, required=True, help="a JSON file of table, corners, edge_points and pairs")
    return parser, [*subparsers.choices, "-h", "--help", "--version"]


def _open_window(arguments: list[str]) -> int:
    parser = _Parser(prog=_PROGRAM)
    parser.add_argument("file", nargs="?", type=Path)
    _add_scenario(parser)
    options, extra = parser.parse_known_args(arguments)
    if extra:
        parser.error(f"unknown command or option in: {' '.join(arguments)}")
    # Start-up makes many objects and no garbage. The window turns collection on again once it is built.
    gc.disable()
    from threeway_board._ui.app import run_window

    try:
        return run_window(options.file, options.scenario)
    finally:
        gc.enable()


def _command_first(arguments: list[str], names: list[str]) -> list[str] | None:
    """Options may stand before the command. None when there is no command."""
    for index, word in enumerate(arguments):
        if word in names:
            return [word, *arguments[:index], *arguments[index + 1 :]]
        if not word.startswith("-") and arguments[index - 1 : index] != ["--scenario"]:
            break
    return None


def run(argv: list[str] | None) -> int:
    words = sys.argv[1:] if argv is None else argv
    # A leading space keeps argparse from taking the point -1,5 for an option.
    arguments = [f" {word}" if re.match(r"-[\d.]+[,;]", word) else word for word in words]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        parser, names = _command_parser()
        command = _command_first(arguments, names)
        if command is None:
            return _open_window(arguments)
        options = parser.parse_args(command)
        answer = options.function(options)
    except (BadInput, OSError) as error:
        print(f"{_PROGRAM}: {error}", file=sys.stderr)
        return 2
    print(json.dumps(answer.data) if options.json else answer.text)
    return 0
