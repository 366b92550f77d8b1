"""Random games, played through the turn card with corrections and overrides thrown in."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.tables import table
from threeway_board._geometry.table import Edge, EdgePoint
from threeway_board._model.errors import BadInput
from threeway_board._model.muster import delete
from threeway_board._model.placing import move
from threeway_board._model.progress import Step
from threeway_board._model.words import Units
from threeway_board._rules import casualties
from threeway_board._rules.ending import end_early
from threeway_board._rules.objection import Objection
from threeway_board._rules.prompt import Errand
from threeway_board._rules.referee import prompt, scores, standing
from threeway_board._rules.three_armies.arrivals import bring_on, current_arrival
from threeway_board._rules.three_armies.ring import type_counts
from threeway_board._rules.three_armies.room import Room
from threeway_board._storage.saved_game import decode_game, encode_game

picks = st.integers(0, 1000)
killers = st.sampled_from([0, 1, 2, None])


def one_of(things, pick):
    return things[pick % len(things)]


def overriding(edit, game):
    try:
        return edit(game)
    except Objection as objection:
        return objection.anyway
    except BadInput:
        return game


class RandomGame(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game, self.ids = game, sorted(model.id for model in game.models)

    def do(self, edit):
        self.game = overriding(edit, self.game)

    def some_model(self, pick):
        return one_of(self.game.models, pick).id

    @rule(answers=st.lists(picks, min_size=3, max_size=12))
    def answer_the_card(self, answers):
        for pick in answers:
            card = prompt(self.game)
            edits = [choice.do for choice in [card.main, card.main, *card.others] if choice and callable(choice.do)]
            if card.on_die:
                edits += [lambda game, card=card, pick=pick: card.on_die(game, 1 + pick // 7 % 6)] * 3
            self.do(one_of(edits, pick))

    @rule(
        pick=picks, killer=killers, edit=st.sampled_from([casualties.kill, casualties.kill, casualties.correct_killer])
    )
    def record_a_loss(self, pick, killer, edit):
        self.do(lambda game: edit(game, [self.some_model(pick)], killer))

    @rule(pick=picks)
    def put_a_model_back(self, pick):
        self.do(lambda game: casualties.put_back(game, [self.some_model(pick)]))

    @rule(pick=picks, dx=st.floats(-20, 20), dy=st.floats(-20, 20))
    def move_a_model(self, pick, dx, dy):
        self.do(lambda game: move(game, [self.some_model(pick)], dx, dy))

    @precondition(lambda self: len(self.ids) > 8)
    @rule(pick=picks)
    def delete_a_unit(self, pick):
        gone = [model.id for model in self.game.members(one_of(self.game.units, pick).id)]
        self.ids = [each for each in self.ids if each not in gone]
        self.do(lambda game: delete(game, gone))

    @precondition(lambda self: self.game.turn > 2 and not self.game.result)
    @rule()
    def stop_early(self):
        self.do(end_early)

    @invariant()
    def no_model_is_lost_or_duplicated(self):
        assert sorted(model.id for unit in self.game.units for model in self.game.members(unit.id)) == self.ids

    @invariant()
    def saving_changes_nothing(self):
        loaded = decode_game(encode_game(self.game))
        assert (loaded, scores(loaded)) == (self.game, scores(self.game))
        assert all(standing(loaded, seat, Units.INCHES) for seat in loaded.seats)

    def teardown(self):
        """No dead end: wherever the game stands, the card alone leads to a result."""
        self.do(lambda game: casualties.kill(game, [model.id for model in game.models], None))
        for count in range(400):
            card = prompt(self.game)
            if self.game.step is Step.OVER:
                return
            if card.main and callable(card.main.do):
                self.do(card.main.do)
            else:
                self.do(lambda game, card=card, count=count: card.on_die(game, 1 + count * count % 11 % 6))
        raise AssertionError(f"stuck at {card.title}")


class RandomBattle(RandomGame):
    def __init__(self):
        rows = [f"{player},M,{player}{n // 3},1,{n == 0}" for player in "ABC" for n in range(6)]
        super().__init__(table(*rows, columns="player,name,unit,might,leader"))

    @precondition(lambda self: prompt(self.game).on_board is Errand.ARRIVAL_POINT)
    @rule(edge=st.sampled_from(Edge), along=st.floats(0, 48))
    def choose_a_point(self, edge, along):
        arrival = current_arrival(self.game)
        self.do(lambda game: bring_on(Room(game, arrival.unit, arrival.roll), EdgePoint(edge, along)))
        assert all(model.place for model in self.game.survivors(arrival.unit))

    @rule(counts=st.tuples(*[st.none() | st.integers(0, 9)] * 3))
    def type_ring_counts(self, counts):
        self.do(lambda game: type_counts(game, counts))


TestRandomBattle = RandomBattle.TestCase
TestRandomBattle.settings = settings(max_examples=40, stateful_step_count=40)
