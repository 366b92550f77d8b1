"""The lines of a typed list that say more about the unit above: its size, wargear, upgrades or points."""

import re
from collections.abc import Sequence

from attrs import evolve

from threeway_board._model.errors import reading
from threeway_board._storage.army_lists.typed_layout import Said
from threeway_board._storage.army_lists.typed_line import Amount, TypedLine, taken_apart
from threeway_board._storage.army_lists.typed_unit import is_gear
from threeway_board._storage.army_lists.vocabulary import (
    CREW,
    MODELS,
    bare,
    is_a_banner,
    is_equipment,
    is_mount,
    is_plural,
)

_DEAREST_ITEM, _DEAREST_EACH = 100, 5  # points for one item, and for one that every model has
_MOST_OPTIONS = 60
_AN_UPGRADE = "The lines straight below it are taken as its upgrades, not as more models."


def _with_its_size(above: Said, said: Said) -> TypedLine | None:
    """ "20 models, shields" below "Spearmen" is about them, and no total."""
    own, plural = above.parts, any(map(is_plural, above.parts.name.split()))
    if own.count or not plural or not re.match(rf"(?i)\d+ ?{MODELS}\b", said.text):
        return None
    with reading(said.line.place):
        more = taken_apart(f"{own.name}; {said.text}")
    return evolve(own, count=more.count, options=own.options + more.options, amounts=own.amounts + more.amounts)


def _with_its_sum(above: Said, said: Said) -> TypedLine | None:
    """ "= 158" below a unit and its priced upgrades."""
    costs = [amount.value for amount in above.parts.amounts]
    if said.parts.name or len(costs) < 2 or said.cost != sum(costs) or not said.line.text.startswith("="):
        return None
    return evolve(above.parts, amounts=[Amount(sum(costs), is_points=True)])


def _is_a_cost(said: Said) -> bool:
    return not said.parts.name and not said.parts.count and said.parts.has_figure


def _is_wargear(above: Said, said: Said) -> bool:
    """Its name says so, or it hangs below the unit and is no follower of a hero."""
    parts, crew = said.parts, bool(CREW.fullmatch(bare(said.parts.name)))
    if not parts.count and not parts.amounts and (crew or is_equipment(parts.name)):
        return True
    if not parts.name or parts.figures or said.depth <= above.depth or said.detached:
        return False
    lone = not parts.count and (is_mount(parts.name) or not above.parts.figures.get("might") or not parts.amounts)
    return crew or lone or is_gear(parts.name, parts.count, above.parts.count or 1)


def _is_an_upgrade(above: Said, said: Said, priced: bool) -> bool:
    """Straight below a unit that has its price: "Shields - 15", or "Gutlord, musician, standard"."""
    parts, name = said.parts, said.parts.name
    if parts.count or parts.figures or not priced:
        return False
    if not parts.amounts:
        return any(map(is_equipment, parts.options))
    dearest = _DEAREST_EACH * (above.parts.count or 0) if is_plural(name) else _DEAREST_ITEM
    alone = {*parts.options} <= {name} and len(parts.amounts) == 1 and said.depth == above.depth
    return alone and parts.amounts[0].value <= dearest and (is_equipment(name) or is_a_banner(name))


def _with(own: TypedLine, parts: TypedLine, upgrade: bool = False) -> TypedLine:
    words = [f"{parts.count}x {parts.name}" if parts.count else parts.name] * bool(parts.name)
    amounts = [amount._replace(is_points=True, on_top=upgrade) for amount in parts.amounts]
    return evolve(
        own,
        options=[*own.options, *words, *parts.options][:_MOST_OPTIONS],
        amounts=[*own.amounts, *amounts][:_MOST_OPTIONS],
        figures=own.figures | parts.figures,
        doubt=_AN_UPGRADE if upgrade else own.doubt,
    )


def with_options(lines: Sequence[Said]) -> list[Said]:
    """Each such line is folded into its unit's."""
    merged = list(lines[:1])
    costs_below = False  # units have their costs on lines of their own, so the last such line is no total
    for before, said, after in zip(lines, lines[1:], [*lines[2:], None], strict=False):
        above, more = merged[-1], None
        if above.parts.name and not (above.is_heading or above.is_talk or said.is_heading or said.is_talk):
            cost = _is_a_cost(said) and not above.parts.amounts
            costs_below |= cost and after is not None
            priced = bool(above.parts.amounts or (after and _is_a_cost(after)))
            if _is_wargear(above, said) or (cost and costs_below):
                more = _with(above.parts, said.parts)
            elif said.line.number == before.line.number + 1 and _is_an_upgrade(above, said, priced):
                more = _with(above.parts, said.parts, upgrade=True)
            else:
                more = _with_its_size(above, said) or _with_its_sum(above, said)
        merged[-1:] = [above._replace(parts=more)] if more else [above, said]
    return merged
