"""Random games, played through the turn card with corrections and overrides thrown in."""

from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.tables import table
from threeway_board._geometry.base import Point
from threeway_board._geometry.table import Edge, EdgePoint
from threeway_board._model.army import Status
from threeway_board._model.errors import BadInput
from threeway_board._model.muster import delete
from threeway_board._model.placing import move, put
from threeway_board._model.progress import Step
from threeway_board._model.words import Units
from threeway_board._rules import casualties
from threeway_board._rules.ending import end_early
from threeway_board._rules.objection import Objection
from threeway_board._rules.prompt import Errand
from threeway_board._rules.referee import play, prompt, scores, standing
from threeway_board._rules.three_armies.arrivals import bring_on, current_arrival
from threeway_board._rules.three_armies.ring import type_counts
from threeway_board._rules.three_armies.room import Room
from threeway_board._rules.treasures import combat, deployment, regiments, treasure
from threeway_board._storage.saved_game import decode_game, encode_game

picks = st.integers(0, 1000)
killers = st.sampled_from([0, 1, 2, None])


def one_of(things, pick):
    return things[pick % len(things)]


def overriding(edit, game):
    try:
        return play(game, edit)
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
            if card.on_die and not card.main:
                self.do(partial(card.on_die, die=1 + count * count % 11 % 6))
            else:
                self.do(next(choice.do for choice in [card.main, *card.others] if choice and callable(choice.do)))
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


class RandomRace(RandomGame):
    def __init__(self):
        rows = [f"{player},M,{player}{n // 4},20x20,2,5,2,101," for player in "ABC" for n in range(8)]
        rows += [
            f"{player},Hero,{player}H,{base},1,5,2,90,yes"
            for player, base in zip("ABC", ("20x20", "25x50", "40"), strict=True)
        ]
        super().__init__(
            table(*rows, columns="player,name,unit,base,files,strength,wounds,points,character", scenario="treasures")
        )

    def some_block(self, pick):
        return one_of(deployment.blocks(self.game, *Status), pick)

    def any_alive(self):
        return bool(deployment.blocks(self.game, *Status))

    @precondition(any_alive)
    @rule(pick=picks, at=st.sampled_from([(24, 27), (48, 27), (1, 12), (36, 46), (70, 30)]), facing=st.floats(0, 360))
    def place_a_block(self, pick, at, facing):
        self.do(lambda game: put(game, deployment.set_down(game, self.some_block(pick), Point(*at), facing, True)))

    @precondition(any_alive)
    @rule(pick=picks, index=st.integers(0, 1))
    def pick_up(self, pick, index):
        self.do(lambda game: treasure.pick_up(game, index, self.some_block(pick).id))

    @rule(index=st.integers(0, 1), deed=st.sampled_from([treasure.put_down, treasure.capture]))
    def part_with_a_treasure(self, index, deed):
        self.do(lambda game: deed(game, index))

    @precondition(any_alive)
    @rule(pick=picks, wounds=st.integers(1, 9), killer=killers)
    def take_wounds(self, pick, wounds, killer):
        self.do(lambda game: regiments.wound(game, self.some_block(pick).id, wounds, killer))

    @precondition(any_alive)
    @rule(pick=picks, by=killers, off=st.booleans())
    def flee(self, pick, by, off):
        self.do(lambda game: regiments.flee(game, self.some_block(pick).id, by, off))

    @precondition(any_alive)
    @rule(pick=picks)
    def hold_in_reserve(self, pick):
        self.do(lambda game: deployment.hold_in_reserve(game, [self.some_block(pick).id]))

    @rule(pick=picks, host=picks)
    def join_or_leave(self, pick, host):
        if heroes := [unit for unit in self.game.units if unit.character and self.game.survivors(unit.id)]:
            hero = one_of(heroes, pick)
            host = one_of(self.game.units_of(hero.player), host)
            self.do(
                lambda game: (
                    regiments.leave_unit(game, hero.id) if hero.joined else regiments.join(game, hero.id, host.id)
                )
            )

    @precondition(any_alive)
    @rule(winner=picks, loser=picks, roll=st.integers(2, 12), caught=st.booleans())
    def fight(self, winner, loser, roll, caught):
        winner, loser = self.some_block(winner), self.some_block(loser)
        if winner.player != loser.player:
            test = combat.BreakTest(loser.id, 7, False, roll, caught)
            self.do(lambda game: combat.resolve(game, {winner.player: 5, loser.player: 2}, [test], winner.id))

    @invariant()
    def there_are_two_treasures_each_in_one_place(self):
        assert len(self.game.race.treasures) == 2
        for prize in self.game.race.treasures:
            assert sum(where is not None for where in (prize.lies_at, prize.carrier, prize.captured_by)) <= 1
            assert prize.carrier is None or self.game.survivors(prize.carrier)

    @invariant()
    def no_unit_gives_more_than_its_value(self):
        for unit in self.game.units:
            lines = [
                line
                for score in scores(self.game)
                for line in score.lines
                if line.label.endswith(self.game.label(unit))
            ]
            assert sum(line.points for line in lines) <= unit.points


TestRandomRace = RandomRace.TestCase
TestRandomRace.settings = settings(max_examples=60, stateful_step_count=50)
TestRandomBattle = RandomBattle.TestCase
TestRandomBattle.settings = settings(max_examples=40, stateful_step_count=40)
