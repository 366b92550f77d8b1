"""Looking back at finished turns. A kill corrected since is corrected there too."""

from attrs import evolve

from threeway_board._model.army import Loss, Model
from threeway_board._model.evidence import Precision
from threeway_board._model.game import Game
from threeway_board._model.history import FinishedTurn
from threeway_board._model.placing import laid_out, layout_of


def with_finished_turn(before: Game, game: Game) -> Game:
    """Keep the turn that an edit has just ended, if any."""
    if not before.turn or not (game.turn > before.turn or (game.result and not before.result)):
        return game
    agreed = tuple((m.id, m.at.agreed_in_ring) for m in before.on_board if m.at.agreed_in_ring is not None)
    ended = FinishedTurn(before.turn, layout_of(before), before.race.treasures, before.battle.typed_counts, agreed)
    return evolve(game, finished=(*(each for each in game.finished if each.turn < before.turn), ended))


def game_after(game: Game, ended: FinishedTurn) -> Game:
    """For showing and scoring only."""

    def by_then(loss: Loss | None) -> Loss | None:
        return loss if loss and loss.turn <= ended.turn else None

    def as_it_was(model: Model) -> Model:
        place = model.place and evolve(model.place, agreed_in_ring=agreed.get(model.id))
        return evolve(model, loss=by_then(model.loss), place=place)

    agreed, past = dict(ended.agreed_in_ring), laid_out(evolve(game, precision=Precision()), ended.layout)
    past = evolve(
        past,
        turn=ended.turn,
        models=tuple(map(as_it_was, past.models)),
        units=tuple(
            evolve(u, halved_for_good=by_then(u.halved_for_good), last_tried=0, stopped_on=0) for u in past.units
        ),
        battle=evolve(game.battle, typed_counts=ended.typed_counts),
        result=game.result if ended.turn == game.turn else None,
        rulers=(),
        photo=None,
    )
    return past.with_race(
        treasures=tuple(
            t if t.carrier is None or past.has_unit(t.carrier) else evolve(t, carrier=None) for t in ended.treasures
        ),
        manual_lines=tuple(line for line in game.race.manual_lines if line.turn <= ended.turn),
    )
