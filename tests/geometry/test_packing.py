import itertools

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.geometry.reference import farthest, footprints, separation
from threeway_board._geometry.base import Base, Footprint
from threeway_board._geometry.outline import outline_of
from threeway_board._geometry.packing import Doorway, Entrant
from threeway_board._geometry.table import Edge, Stretch, Table
from threeway_board._model.spelling import parse_base

TABLE = Table(24, 16)
usual_bases = st.sampled_from([parse_base(size) for size in ("25", "25", "40", "60", "25x50", "oval 70x105")])


@settings(max_examples=25)
@given(st.lists(usual_bases, min_size=1, max_size=5), st.lists(footprints, max_size=4), st.sampled_from(Edge))
def test_every_point_said_to_have_room_gives_a_legal_packing(bases, others, edge):
    doorway = Doorway(TABLE, edge, [Entrant(base) for base in bases], 6, [outline_of(other) for other in others])
    for part in doorway.room(Stretch(edge, 3, 13)):
        for along in np.linspace(part.start, part.end, 3):
            packed = doorway.pack(along)
            assert [footprint.base for footprint in packed] == bases
            assert all(TABLE.holds(f) and farthest(f, TABLE.point(edge, along)) <= 6 + 1e-6 for f in packed)
            pairs = [*itertools.combinations(packed, 2), *itertools.product(packed, others)]
            assert all(separation(a, b) > 0 for a, b in pairs)


def test_an_empty_edge_has_room_from_end_to_end():
    doorway = Doorway(Table(72, 48), Edge.TOP, [Entrant(Base())] * 20, 6, [])
    assert doorway.room(Stretch(Edge.TOP, 6, 66)) == [Stretch(Edge.TOP, 6, 66)]


def test_a_wall_along_the_edge_splits_the_room_in_two():
    wall = outline_of(Footprint(parse_base("762x254"), 36, 5))
    left, right = Doorway(Table(72, 48), Edge.TOP, [Entrant(Base())], 6, [wall]).room(Stretch(Edge.TOP, 6, 66))
    # A lone base beside the wall, which spans 21 to 51, can be reached from 5 inches farther on.
    assert (left.start, right.end) == (6, 66)
    assert 25.5 <= left.end <= 26
    assert 46 <= right.start <= 46.5


def test_more_models_than_the_half_circle_holds_do_not_fit():
    assert Doorway(TABLE, Edge.TOP, [Entrant(Base())] * 30, 4, []).pack(12) is None


def test_followers_who_may_spread_along_the_edge_fit_where_they_otherwise_would_not():
    assert len(Doorway(TABLE, Edge.TOP, [Entrant(Base(), 3)] * 30, 4, []).pack(12)) == 30
