"""What a Python programmer tries without reading the manual."""

import logging
import pickle

import numpy as np
import pytest
import tilewright as tw
from tilewright._wording import with_keywords

pytestmark = pytest.mark.filterwarnings("error")


def test_a_result_is_true_if_it_has_found_something():
    assert tw.tile(board="2x2", pieces=["I2"]) and tw.pack(board="3x3", pieces=["I2"])
    assert not tw.tile(board="3x3", pieces=["I2"])
    unknown = tw.tile(board="3x4x5", set="pentominoes", work_limit=1)
    assert unknown.status == "unknown" and not unknown
    assert tw.count(board="2x2", pieces=["I2"]) and not tw.count(board="3x3", pieces=["I2"])


def test_a_count_is_an_int_once_it_is_known():
    assert int(tw.count(board="4x4", pieces=["I2"], unique=True)) == 36
    assert int(tw.apart(tw.examples()["burr"])) == 1
    stopped = tw.count(board="6x10", set="pentominoes", work_limit=1)
    assert not stopped
    with pytest.raises(ValueError, match="stopped_by='work'"):
        int(stopped)


@pytest.mark.parametrize(
    "keys",
    [
        {"board": "5x5", "pieces": ["L3"]},
        {"board": "3x3x3", "set": "soma"},
        {"board": "0.8x1.2m", "pieces": ["39x27cm"]},
    ],
)
def test_placements_are_pins(keys, tmp_path):
    pins = tw.pack(**keys, first=True).placements[:2]
    tw.export(keys, output=tmp_path / "puzzle.toml")
    puzzles = {
        tw.Puzzle(**keys, pin=pins),
        tw.Puzzle(keys, pins=tuple(pins)),
        tw.Puzzle(keys | {"pin": pins}),
        tw.Puzzle(tmp_path / "puzzle.toml", pin=pins),
        tw.Puzzle(tw.Puzzle(keys, pin=pins[0]), pin=pins[1]),
    }
    [puzzle] = puzzles
    assert len(puzzle.to_dict()["pin"]) == 2
    assert set(pins) <= set(tw.pack(puzzle, first=True).placements)


def test_pieces_are_shown_by_name():
    assert tw.pieces("T4") == tw.pieces(pieces=["T4"])
    assert tw.pieces("soma") == tw.pieces(set="soma")
    assert all(name in tw.pieces("L4", "2x3") for name in ("L4", "2x3"))
    assert "X5" in tw.pieces()
    with pytest.raises(FileNotFoundError, match="'Q9' is no built-in piece"):
        tw.pieces("Q9")


@pytest.mark.parametrize(
    "rows", [[[1, 1], [1, 0]], [[1, 1], [0, 1]], [[1, 1, 1], [0, 1, 0]], [[1, 0], [1, 1], [1, 0]]]
)
def test_an_array_is_its_matrix(rows):
    matrix = np.array(rows)
    expected = tw.Puzzle(board="4x4", pieces={"A": matrix == 1})
    for pieces in ([matrix], {"A": matrix.astype(float)}, [{"shape": matrix}]):
        assert tw.Puzzle(board="4x4", pieces=pieces) == expected
        assert tw.Puzzle({"board": "4x4", "pieces": pieces}) == expected


def test_the_cells_of_an_array_are_never_read_as_a_matrix():
    tee = np.array([[1, 1, 1], [0, 1, 0]])
    assert tw.pack(board="4x4", pieces=[np.argwhere(tee)]).value == 4
    with pytest.raises(tw.Error, match='lists="cells"'):
        tw.Puzzle(board="4x4", pieces=[np.argwhere([[0, 1], [0, 1]])])


def test_an_array_is_read_as_its_lists_are():
    assert tw.pack(board="4x4", pieces=[np.array([[2, 2, 2], [0, 2, 0]])]).value == 4
    assert tw.pack(board="4x4", pieces=[np.array([[2, 0], [2, 2]])]).value == 5
    with pytest.raises(tw.Error, match='lists="cells"'):
        tw.pack(board="4x4", pieces=[np.array([[5, 5], [5, 6], [6, 5]])])


def test_an_array_is_cells_on_request():
    answer = tw.pack(board="2x2", pieces=[np.array([[1, 1], [1, 0]])], lists="cells")
    assert answer.value == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": [[1, 1, 1, 1], [1, 0, 1, 1]]}, "free=... or solid=..."),
        ({"board": "4x4", "min_count": "many"}, "^`min_count`: "),
        ({"board": "4x4", "timelimit": 1}, "^`timelimit`: .* no such keyword.*`min_count`"),
        ({"board": "4x4", "threads": -1}, "^`threads`: "),
        ({"board": "4x4", "memory_limit": "4G"}, "^`memory_limit`: "),
    ],
)
def test_an_error_names_the_keyword(arguments, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        tw.pack(**arguments, pieces=["L3"])
    assert "--" not in str(caught.value)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        (
            "say which with --lists matrix or --lists cells,",
            'say which with lists="matrix" or lists="cells",',
        ),
        (
            "--cell-size gives another; such as --gap 3mm.",
            '`cell_size` gives another; such as gap="3mm".',
        ),
        (
            "say so with --free 0, --solid . or --free ' '",
            "say so with free=0, solid=\".\" or free=' '",
        ),
        ('"--free" is no piece, nor is a--b', '"--free" is no piece, nor is a--b'),
    ],
)
def test_flags_become_keywords(message, reworded):
    assert with_keywords(message) == reworded


def test_merge_names_a_shard_by_its_place():
    done = tw.count(board="4x4", pieces=["I2"], shard=(1, 2))
    stopped = tw.count(board="6x10", set="pentominoes", shard=(2, 2), work_limit=1)
    with pytest.raises(tw.Error, match=r"shards\[1\] is unfinished"):
        tw.merge([done, stopped])


def test_an_export_logs_its_size(caplog):
    with caplog.at_level(logging.INFO, "tilewright"):
        tw.export(board="1200x800mm", pieces=["390x270"], to="svg")
    assert caplog.messages == ['svg: piece "390x270" is 390 x 270 mm']
    with pytest.raises(tw.Error, match="cell=1 for millimetres"):
        tw.export(pieces=["390x270"], to="svg")
