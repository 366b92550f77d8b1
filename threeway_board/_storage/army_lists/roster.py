"""BattleScribe and New Recruit rosters. Data authors use the types loosely, so doubts become notes."""

import re
from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from threeway_board._model.army_list import ArmyList, ListedUnit, Profile, Troop, plain
from threeway_board._model.errors import BadInput
from threeway_board._model.spelling import key_of, parse_base
from threeway_board._storage.army_lists.common import (
    StatLine,
    characteristic,
    combined,
    inches,
    resembles,
    shaped,
    with_command,
)
from threeway_board._storage.army_lists.roster_tree import Roster, RosterProfile, Selection, price_of

_Path = tuple[Selection, ...]  # from a top-level entry down to a model
_MIDDLE_EARTH, _WARHAMMER = ("hero", "warrior"), ("model", "profile")
_COMMAND = re.compile("champion|musician|standard", re.IGNORECASE)
_USUAL_COMMAND_COST = 10


def _models(path: _Path, nested: bool) -> Iterator[_Path]:
    """In Warhammer, a model inside a model is a chariot's crew."""
    if path[-1].type == "model" and path[-1].number:
        yield path
    if nested or path[-1].type != "model":
        for child in path[-1].selections:
            yield from _models((*path, child), nested)


def _has_models(selection: Selection) -> bool:
    return any(each.type == "model" for each in selection.walk())


def _middle_earth_troop(path: _Path) -> Troop:
    holder = next((each for each in reversed(path) if each.profiles_of(*_MIDDLE_EARTH)), path[-1])
    own = next(iter(holder.profiles_of("hero") or holder.profiles_of("warrior")), RosterProfile())
    gear = [each for child in holder.selections if not _has_models(child) for each in child.walk()]
    mount = next((profile for each in gear for profile in each.profiles_of("warrior")), None)
    profile = Profile(
        move=inches((mount or own).get("movement", "move")),
        might=characteristic(own.get("might")) if own.kind == "hero" else None,
        will=characteristic(own.get("will")) if own.kind == "hero" else None,
        fate=characteristic(own.get("fate")) if own.kind == "hero" else None,
        mount_wounds=characteristic(mount.get("wounds")) if mount else None,
        strength=characteristic(own.get("strength")),
        wounds=characteristic(own.get("wounds")),
    )
    leader = any(re.fullmatch(r"leader \(.*\)", key_of(each.name)) for each in gear)
    return Troop(holder.title, path[-1].number, profile, leader, mounted=mount is not None)


def _warband(entry: Selection, notes: list[str]) -> ListedUnit:
    paths = list(_models((entry,), nested=True))
    if not paths:
        notes.append(f"{entry.title} has no models in the file. It is taken as one; correct that if it has a crew.")
    troops = sorted(map(_middle_earth_troop, paths or [(entry,)]), key=lambda troop: troop.profile.might is None)
    marked = any(re.fullmatch(r"leader \(.*\)", key_of(each.name)) for each in entry.walk())
    if marked and not any(troop.leader for troop in troops):
        troops[0] = evolve(troops[0], leader=True)
    return ListedUnit(entry.title, tuple(troops))


def _stat_line(profile: RosterProfile, mount: bool) -> StatLine:
    get, steed = profile.get, profile.get("type") == "-"
    figures = get("m", "movement", "move"), get("s", "strength"), get("w", "wounds"), get("ld", "leadership")
    return StatLine(profile.name, *figures, mount=mount or steed)


def _warhammer_troop(path: _Path, alone: bool) -> Troop:
    entry, model = path[0], path[-1]
    holder = next((each for each in reversed(path) if each.profiles_of(*_WARHAMMER)), model)
    own = holder.profiles_of(*_WARHAMMER)
    if model.number > 1:  # failing a likeness of name, the trooper is whoever is weaker than the champion
        own.sort(key=lambda profile: [characteristic(profile.get(name)) or 0 for name in ("w", "s", "a")])
    own.sort(key=lambda profile: not resembles(profile.name, model.name))
    rows = [_stat_line(profile, mount=False) for profile in own]
    attached = [each for each in (entry if alone else model).walk() if each is not holder]
    mounts = [each for each in attached if each.type == "mount"]
    # Eighth-edition data gives a character's mount as a plain upgrade with a profile.
    if entry.type == "model" and own:
        mounts += [each for each in attached if each.type == "upgrade" and each.profiles_of(*_WARHAMMER)]
    rows += [_stat_line(p, any(each is m for m in mounts)) for each in attached for p in each.profiles_of(*_WARHAMMER)]
    profile = combined(rows)
    for base in (base for each in (*mounts, *reversed(path)) for base in each.profiles_of("base")):
        with suppress(BadInput):
            profile = evolve(profile, base=profile.base or parse_base(base.get("base size")))
    return Troop(model.title, model.number, profile, mounted=any(row.mount for row in rows))


def _is_command(model: Selection, troops: Selection, kind: str, by_cost: bool) -> bool:
    """Some armies list their command as models, at upgrade price, though the troops already include them."""
    each = sum(price.value for price in troops.costs if key_of(price.name) == kind) / troops.number
    own = price_of(model.costs, kind) or 0
    cheap = by_cost and (own < each or own <= _USUAL_COMMAND_COST)
    return model.number == 1 < troops.number and (bool(_COMMAND.search(model.name)) or cheap)


def _regiment(entry: Selection, kind: str, old_world: bool, notes: list[str]) -> ListedUnit:
    paths = list(_models((entry,), nested=False))
    if not paths:  # some regiments keep their count in an upgrade
        several = [child for child in entry.selections if child.number > 1]
        paths += [(entry, c) for c in several if resembles(c.name, entry.name) or c.cost(kind) > entry.cost(kind) / 2][
            :1
        ]
        notes += [f"{entry.title}: the {p[-1].number} {p[-1].name} are taken as its models." for p in paths]
    largest = max((path[-1] for path in paths), key=lambda model: model.number, default=entry)
    command = [
        path
        for path in paths
        if _is_command(path[-1], largest, kind, by_cost=not old_world and not resembles(path[-1].name, entry.name))
    ]
    notes += [
        f"{entry.title}: {p[-1].name} is taken as an upgrade, not one more model."
        for p in command
        if not _COMMAND.search(p[-1].name)
    ]
    paths = [path for path in paths if not any(path is each for each in command)] or [(entry,)]
    troops = [_warhammer_troop(path, alone=len(paths) == 1) for path in paths]
    if len(troops) == 1 and troops[0].count == 1:
        troops[0] = evolve(troops[0], name=entry.customName or paths[0][-1].customName or entry.name)
    marked = any(key_of(c.name) in ("leader", "general") for each in entry.walk() for c in each.categories)
    troops[0] = evolve(troops[0], leader=marked)
    return with_command(
        ListedUnit(entry.title, tuple(troops)), [each.name for each in entry.walk() if each is not entry]
    )


def _cost_kind(roster: Roster, entries: list[Selection]) -> str:
    kinds = {key_of(cost.name) for cost in roster.costs}
    kinds |= {key_of(cost.name) for entry in entries for each in entry.walk() for cost in each.costs}
    return min(kinds) if len(kinds) == 1 else "pts" if "pts" in kinds else "points"


def read(data: object) -> ArmyList:
    roster = shaped(data, Roster)
    entries = [entry for force in roster.forces for entry in force.entries()]
    kind, system = _cost_kind(roster, entries), key_of(roster.gameSystemName)
    units, notes = [], list[str]()
    for entry in entries:
        has_stats = any(each.profiles_of(*_MIDDLE_EARTH, *_WARHAMMER) for each in entry.walk())
        if entry.number and (_has_models(entry) or has_stats or entry.cost(kind)):
            middle_earth = "middle" in system or "mesbg" in system
            unit = _warband(entry, notes) if middle_earth else _regiment(entry, kind, "old world" in system, notes)
            if not (middle_earth or has_stats or _has_models(entry)):
                notes.append(f"{entry.title} has a cost but no model or profile. It is taken as one model.")
            units.append(evolve(unit, points=entry.cost(kind)))
    stated = price_of(roster.costs, kind) or roster.points
    source = f"BattleScribe or New Recruit roster ({roster.gameSystemName[:60]})"
    return ArmyList(roster.name, source, tuple(units), plain(stated) if stated else None, notes=tuple(notes))
