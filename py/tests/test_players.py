"""Bonuses, limits and random tilings."""

import pickle

import pytest
import tilewright as tw

LAMPS = {"board": "1x3", "piece": [{"name": "lamp", "shape": ["#*"], "bonus": {"lamp": 5}}]}


def test_a_placement_has_its_reach_and_earnings_and_can_be_pinned():
    answer = tw.pack(LAMPS, certificate=True)
    first = answer.placements[0]
    assert (answer.value, first.reach, first.earns) == (18, ((0, 1),), (tw.Earning(1, 5),))
    assert tw.verify(answer).proved
    away = tw.Placement("lamp", ((0, 0),), reach=((0, -1),))
    assert tw.pack(LAMPS, pins=[away]).value == 13
    assert tw.pack({**LAMPS, "pin": [away]}).value == 13


def test_limits_add_to_any_kind_of_source(tmp_path):
    keys = {"board": "2x4", "pieces": ["I2"]}
    ends = [it for it in tw.placements(**keys) if it.cells in (((0, 0), (1, 0)), ((0, 3), (1, 3)))]
    left, right = (tw.Limit([end], most=0) for end in ends)
    path = tmp_path / "strip.toml"
    path.write_text("board = '2x4'\npieces = ['I2']\n")
    for source in (keys, path, path.read_text(), tw.Puzzle(keys)):
        assert int(tw.count(source, limits=[left])) == 2
    limited = pickle.loads(pickle.dumps(tw.Puzzle(**keys, limits=iter([left]))))
    assert int(tw.count(limited, limits=right)) == 1
    assert int(tw.count(limited, limits=[tw.Limit(ends, least=1)])) == 1
    assert tw.pack(limited, limits=[tw.Limit(ends, least=2)]).status == "impossible"
    assert not tw.verify(keys, tw.tile(keys, pins=ends), limits=[left])


def test_a_limit_on_no_placement_is_named():
    with pytest.raises(tw.Error, match=r"in limit 1, placement 1 .* outside the board"):
        outside = tw.Placement("I2", ((0, 4), (1, 4)))
        tw.tile(board="2x4", pieces=["I2"], limits=[tw.Limit([outside], least=1)])


def test_a_random_tiling_follows_its_seed():
    one, same, other = (
        tw.tile(board="8x8", pieces=["I2"], random=True, seed=it) for it in (1, 1, 2)
    )
    assert one == same != other
    assert one.uniform
    assert tw.tile(board="8x8", pieces=["I2"]).uniform is None
