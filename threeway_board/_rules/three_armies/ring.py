"""Who is within scoring range of the objective's centre."""

from collections.abc import Sequence

from attrs import evolve

from threeway_board._geometry.crowd import may_reach
from threeway_board._geometry.outline import distance, outline_of, spot
from threeway_board._geometry.tolerance import Verdict, judge, within
from threeway_board._model.army import Model, Status
from threeway_board._model.game import Game
from threeway_board._model.memo import remember_last


@remember_last
def _near(game: Game) -> list[tuple[Model, float]]:
    """Every model that could be in, with its distance."""
    centre, reach = game.table.centre, game.scenario.battle.objective_range
    objective = spot(centre)
    return [
        (model, distance(outline_of(model.footprint), objective))
        for model in game.on_board
        if (place := model.at).agreed_in_ring or may_reach(model.footprint, centre, reach + place.uncertainty)
    ]


@remember_last
def in_ring(game: Game) -> list[Model]:
    """As the board has them, unless the players have agreed otherwise."""
    reach = game.scenario.battle.objective_range
    return [
        m
        for m, inches in _near(game)
        if (within(inches, reach) if m.at.agreed_in_ring is None else m.at.agreed_in_ring)
    ]


@remember_last
def doubtful(game: Game) -> list[Model]:
    """Too close to call, and not yet settled."""
    reach = game.scenario.battle.objective_range
    unsettled = ((model, inches) for model, inches in _near(game) if model.at.agreed_in_ring is None)
    return [model for model, inches in unsettled if judge(inches, reach, model.at.uncertainty) is Verdict.TOO_CLOSE]


@remember_last
def ring_counts(game: Game) -> list[int]:
    """A count typed from the real table beats the board's."""
    from_board = (sum(model.counts_as for model in in_ring(game) if model.player == seat) for seat in game.seats)
    return [
        count if typed is None else typed for count, typed in zip(from_board, game.battle.typed_counts, strict=False)
    ]


def type_counts(game: Game, counts: Sequence[int | None]) -> Game:
    battle = evolve(game.battle, typed_counts=tuple(counts), counts_typed_on=game.turn)
    words = (f"{name} {'from the board' if n is None else n}" for name, n in zip(game.players, counts, strict=True))
    return evolve(game, battle=battle).logged(f"Ring counts: {', '.join(words)}")


def doubts_about_counts(game: Game) -> list[str]:
    """Reasons to think the counts may not be what is on the real table now."""
    doubts = []
    for seat, name in enumerate(game.players):
        present = [m for m in game.models_of(seat) if not m.loss and game.unit(m.unit).status is Status.IN_PLAY]
        counted_in = [model for model in in_ring(game) if model.player == seat]
        if game.battle.typed_counts[seat] is not None:
            if game.battle.counts_typed_on < game.turn:
                doubts.append(f"{name}’s count was typed on turn {game.battle.counts_typed_on}.")
        elif any(model.place is None for model in present):
            doubts.append(f"{name} has models with no position on the board.")
        elif any(m.at.turn < game.turn for m in counted_in) or (
            present and all(m.at.turn < game.turn for m in present)
        ):
            doubts.append(f"{name}’s count comes from models not moved this turn.")
    return doubts
