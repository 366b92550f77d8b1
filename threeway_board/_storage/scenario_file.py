"""Scenario files: TOML whose keys are the fields of `Scenario`. Keys left out keep their usual value."""

import difflib
import re
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from threeway_board._model.errors import BadInput, quoted, reading
from threeway_board._model.limits import LARGEST_NUMBER
from threeway_board._model.scenario import Rules, Scenario
from threeway_board._model.spelling import key_of, parse_base, parse_count, parse_length, parse_yes, spell_base
from threeway_board._model.words import listed
from threeway_board._storage.files import decode, read_bytes
from threeway_board._storage.locations import shipped
from threeway_board._storage.loose_toml import loose_toml

FORMAT = 1


def load_scenario(name: str) -> Scenario:
    """`name` is "three-armies", "treasures" or a file's path."""
    if name in list(Rules):
        return built_in(Rules(name))
    with reading(name):
        if not Path(name).exists():
            raise BadInput(f"no such scenario: give {listed([*Rules, 'a file'], 'or')}")
        return parse_scenario(decode(read_bytes(Path(name))))


@cache
def built_in(rules: Rules) -> Scenario:
    return _scenario(_usual(rules))


def is_scenario(text: str) -> bool:
    return bool(re.search(r"""^[ \t"']*rules[ \t"']*=""", text, re.IGNORECASE | re.MULTILINE))


def parse_scenario(text: str) -> Scenario:
    given = _toml(text)
    version = given.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise BadInput(f"format: this program reads format {FORMAT}, not {quoted(version)}")
    rules = _word(str(given.get("rules", "")))
    if rules not in list(Rules):
        raise BadInput(f"rules: must be {listed(map(quoted, Rules), 'or')}")
    return _scenario(_merged(_usual(Rules(rules)), given))


def _scenario(values: dict[str, Any]) -> Scenario:
    with reading("house_rules.treasure_marker"):
        marker = parse_base(values["house_rules"]["treasure_marker"])
    values = values | {"house_rules": values["house_rules"] | {"treasure_marker": marker}}
    try:
        return msgspec.convert(values, Scenario)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        raise BadInput(f"{place.rstrip('`')}: {cause}" if place else cause) from None


def _usual(rules: Rules) -> dict[str, Any]:
    """The shipped file, with the other scenario's file filling the sections it has no use for."""
    values: dict[str, Any] = {}
    for each in sorted(Rules, key=lambda each: each is rules):
        for key, value in _toml(_shipped_text(each)).items():
            values[key] = values.get(key, {}) | value if isinstance(value, dict) else value
    del values["format"]
    return values


def _toml(text: str) -> dict[str, Any]:
    try:
        return _tidy_keys(loose_toml(text))
    except ValueError as error:
        raise BadInput(f"not a scenario file: {error}") from None
    except RecursionError:
        raise BadInput("not a scenario file: it is nested too deeply") from None


def _tidy_keys(values: dict[str, Any]) -> dict[str, Any]:
    tidy = {_word(key).replace("-", "_"): value for key, value in values.items()}
    if len(tidy) < len(values):
        raise BadInput(f"two of these keys are the same but for their spelling: {quoted(', '.join(values))}")
    return tidy


def _word(text: str) -> str:
    return re.sub("[ _]", "-", key_of(text))


def _merged(usual: dict[str, Any], given: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    merged = dict(usual)
    for key, value in _tidy_keys(given).items():
        if key not in usual:
            close = difflib.get_close_matches(key[:60], usual, 1)
            hint = f"did you mean {close[0]}?" if close else f"the keys here are {listed(usual)}"
            raise BadInput(f"{prefix}{key[:60]}: unknown key; {hint}")
        merged[key] = _like(usual[key], value, prefix + key)
    return merged


def _like(usual: Any, value: Any, key: str) -> Any:
    """Read a value in the way its usual value is read, however it was spelt."""
    if isinstance(usual, dict) and isinstance(value, dict):
        return _merged(usual, value, f"{key}.")
    if isinstance(usual, list) and isinstance(value, list):
        return [_like(usual[0] if usual else "", item, f"{key}[{n}]") for n, item in enumerate(value)]
    with reading(key):
        if isinstance(usual, dict | list) or isinstance(value, dict | list):
            wanted = "section" if isinstance(usual, dict) else "list" if isinstance(usual, list) else "single value"
            raise BadInput(f"must be a {wanted}")
        if isinstance(usual, bool):
            return parse_yes(str(value))
        if isinstance(usual, int) and isinstance(value, str):
            number = parse_count(value) if "points" in key or "lead" in key else parse_length(value)
            return int(number) if float(number).is_integer() else number
    if not isinstance(usual, str):
        return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < LARGEST_NUMBER else value
    if key in ("name", "credit", "house_rules.treasure_marker"):
        return str(value)
    return str(value).upper().replace(" ", "") if key.endswith("pick_order") else _word(str(value))


def encode_scenario(scenario: Scenario) -> bytes:
    """The shipped file with this scenario's values, so that its comments still explain every key."""
    import tomlkit

    document = tomlkit.parse(_shipped_text(scenario.rules))
    values = msgspec.json.decode(msgspec.json.encode(scenario))
    values["house_rules"]["treasure_marker"] = spell_base(scenario.house_rules.treasure_marker)
    _overwrite(document, values, _usual(scenario.rules))
    return tomlkit.dumps(document).encode()


def _overwrite(document: MutableMapping[str, Any], values: dict[str, Any], usual: dict[str, Any]) -> None:
    for key, value in values.items():
        if value == usual[key]:
            continue
        if isinstance(value, dict):
            _overwrite(document.setdefault(key, {}), value, usual[key])
        else:
            document[key] = value


def _shipped_text(rules: Rules) -> str:
    return shipped(f"scenarios/{rules}.toml").read_text(encoding="utf-8")
