"""Victory points, worked out from who destroyed what."""

from collections.abc import Iterator

from threeway_board._model.army import Loss, Unit
from threeway_board._model.game import Game
from threeway_board._model.race import ManualLine
from threeway_board._model.score import Score, ScoreLine


def _losses(game: Game, unit: Unit) -> list[Loss]:
    return sorted((model.loss for model in game.members(unit.id) if model.loss), key=lambda loss: loss.number)


def halved_by(game: Game, unit: Unit) -> Loss | None:
    """The loss that brought the unit to half strength."""
    size = len(game.members(unit.id))
    needed = (size + 1) // 2 if game.scenario.house_rules.half_strength == "half-or-fewer" else size // 2 + 1
    return unit.halved_for_good or next(iter(_losses(game, unit)[needed - 1 :]), None)


def _awards(game: Game, unit: Unit) -> Iterator[tuple[Loss, str, int]]:
    race, name = game.scenario.race, game.label(unit)
    first_half = 0 if unit.character else (unit.points + 1) // 2
    if halved := halved_by(game, unit):
        yield halved, f"Halved {name}", first_half
    if not game.survivors(unit.id):
        last = _losses(game, unit)[-1]
        yield last, f"Destroyed {name}", unit.points - first_half
        yield last, f"The standard of {name}", race.points_for_standard * unit.standard
        yield last, f"{name}, the battle standard", race.points_for_battle_standard * unit.battle_standard
    for model in game.members(unit.id):
        if model.leader and model.loss:
            yield model.loss, f"{game.label(model)}, the general", race.points_for_general


def scores(game: Game) -> tuple[Score, ...]:
    lines: list[list[ScoreLine]] = [[] for _ in game.seats]
    for number, treasure in enumerate(game.race.treasures, 1):
        if treasure.captured_by is not None:
            lines[treasure.captured_by].append(
                ScoreLine(f"Captured treasure {number}", game.scenario.race.points_per_treasure)
            )
    for unit in game.units:
        for loss, label, points in _awards(game, unit):
            if loss.killer is not None and points:
                lines[loss.killer].append(ScoreLine(label, points))
    for manual in game.race.manual_lines:
        lines[manual.player].append(ScoreLine(manual.label, manual.points))
    return tuple(Score(tuple(own)) for own in lines)


def add_manual_line(game: Game, player: int, label: str, points: int) -> Game:
    game = game.with_race(manual_lines=(*game.race.manual_lines, ManualLine(player, label, points, game.turn)))
    return game.logged(f"{game.players[player]} scores {points:+}: {label}")


def remove_manual_line(game: Game, index: int) -> Game:
    lines = game.race.manual_lines
    game = game.with_race(manual_lines=(*lines[:index], *lines[index + 1 :]))
    return game.logged(f"Correction: {game.players[lines[index].player]} does not score for {lines[index].label}")
