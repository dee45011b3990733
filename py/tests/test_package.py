import doctest
import gc
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import tilewright as tw
import tomllib

ROOT = Path(__file__).parents[2]
HOLED = [[1, 1, 1, 1], [1, 0, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]
HOLED_CELLS = [(r, c) for r in range(4) for c in range(4) if HOLED[r][c]]
ENDLESS = {"board": "41x41", "pieces": ["V5"], "time_limit": None}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "page", ["docs/python.md", "docs/players.md", "docs/recipes.md", "README.md"]
)
def test_the_manual_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"(?m)^```.*$", "", (ROOT / page).read_text())
    test = doctest.DocTestParser().get_doctest(text, {}, page, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 3 and not results.failed


@pytest.mark.parametrize(
    "board",
    [
        {"board": HOLED, "free": 1},
        {"board": np.array(HOLED), "free": np.int64(1)},
        {"board": np.array(HOLED, float), "solid": 0},
        {"board": np.array(HOLED) == 0, "free": False},
        {"board": HOLED_CELLS},
        {"board": set(HOLED_CELLS)},
        {"board": np.argwhere(HOLED)},
        {"board": ["....", ".#..", "....", "...."]},
        {"board": "....\n.#..\n....\n...."},
        {"board": "..../.#../..../...."},
        {"board": (4, 4), "block": (1, 1)},
        {"board": "4x4", "block": [(1, 1)]},
        {"board": {"size": "4x4", "block": [[1, 1]]}},
    ],
)
@pytest.mark.parametrize(
    "piece",
    [
        "L3",
        "##/#.",
        "##\n#.",
        ["##", "#."],
        np.array([[True, True], [True, False]]),
        [(0, 0), (0, 1), (1, 0)],
        [[1, 0], [0, 0], [0, 1]],
        {"shape": "##\n#."},
    ],
)
def test_every_form_gives_the_same_puzzle(board, piece):
    answer = tw.tile(**board, pieces=[piece])
    assert tw.count(answer.puzzle).count == 1
    assert (answer.to_numpy() > 0).tolist() == HOLED


def test_files_texts_and_dicts_are_read_alike(tmp_path):
    text = tw.examples()["soma"]
    (tmp_path / "soma.toml").write_text(text)
    sources = [
        text,
        text.encode(),
        tomllib.loads(text),
        tmp_path / "soma.toml",
        str(tmp_path / "soma.toml"),
    ]
    assert len({tw.Puzzle(source) for source in sources}) == 1
    with pytest.raises(FileNotFoundError, match="none.toml"):
        tw.pack(tmp_path / "none.toml")


def test_an_error_keeps_its_place_and_cause_through_pickling():
    with pytest.raises(tw.Error) as caught:
        tw.pack("set = 'soma'\nboard.size = 6\n")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.kind, error.line, error.column) == ("input", 2, 14)
    assert "expected a size" in error.message and "board.size = 6" in str(error)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"board": HOLED, "pieces": ["L3"]}, "free"),
        ({"board": "4x4", "pieces": [[[1, 0], [1, 1]]]}, "lists"),
        ({"board": "4x4", "pieces": ["L3"], "timelimit": 1}, "no such keyword"),
        ({"board": "4x4", "pieces": ["L3"], "time_limit": -1}, "seconds"),
        ({"board": "4x4"}, "no pieces"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        tw.pack(**arguments)


def test_a_warning_blames_the_caller():
    with pytest.warns(tw.PuzzleWarning, match="maximize") as caught:
        tw.tile(board="2x2", pieces=["I2"], maximize="area")
    assert caught[0].filename == __file__


@pytest.mark.parametrize("name", tw.examples())
def test_each_example_meets_the_schema_and_pickles(name):
    text = tw.examples()[name]
    puzzle = tw.Puzzle(text)
    for keys in (tomllib.loads(text), puzzle.to_dict()):
        jsonschema.validate(keys, tw.schema())
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert "<svg" in puzzle._repr_svg_()


def test_the_schema_refuses_what_the_reader_does():
    for keys in ({"orient": "turn"}, {"bored": {}}, {"piece": [{"name": "L3", "value": -1}]}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(keys, tw.schema())


def test_answers_pickle_save_and_verify(tmp_path):
    answer = tw.pack(board="10x10", pieces=["1x4"], certificate=True)
    again = pickle.loads(pickle.dumps(answer))
    assert again == answer and again._repr_svg_() == answer._repr_svg_()
    assert tw.verify(again).proved and "24 pieces, optimal" in str(again)
    answer.save(tmp_path / "a.json")
    assert tw.verify(None, tmp_path / "a.json", board="10x10", pieces=["1x4"]).certified_bound == 24
    assert not tw.verify(answer, board="10x11", pieces=["1x4"])
    assert tw.pack(answer.puzzle, start=answer, first=True).value == 24
    assert answer.draw("png", weights=True).startswith(b"\x89PNG")


def test_every_kind_of_answer_as_an_array():
    assert tw.tile(board="3x3x3", set="soma").to_numpy().shape == (3, 3, 3)
    assert tw.fit(pieces=["2x2", "1x2"]).to_numpy().size == 6
    with pytest.raises(ValueError, match="no cells"):
        tw.fit(pieces=["0.2x0.2m", "10x20cm"]).to_numpy()
    tied = tw.fit(pieces=["0.2x0.3m"], count=2, solutions=9)
    assert sorted([tied.size, *tied.ties]) == [(0.2, 0.6), (0.3, 0.4)]
    assert tw.stack("AA.\nABB\n.BB\n", pieces=["2x2"]).to_numpy().tolist() == [
        [1, 1, 0],
        [1, 2, 2],
        [0, 2, 2],
    ]
    boxes = tw.pack(board="0.8x1.2m", pieces=["19x27cm"])
    assert (boxes.value, boxes.unit, sorted(boxes.placements[0].size)) == (17, "m", [0.19, 0.27])
    with pytest.raises(ValueError, match="no cells"):
        boxes.to_numpy()


def test_shards_and_checkpoints(tmp_path):
    soma = tw.Puzzle(board="3x3x3", set="soma")
    assert tw.merge(tw.count(soma, unique=True, shard=(i, 3)) for i in (1, 2, 3)).unique == 240
    assert tw.count(soma, checkpoint=tmp_path / "c").count == 11520
    with pytest.raises(tw.Error, match="another puzzle"):
        tw.count(board="2x2", pieces=["I2"], checkpoint=tmp_path / "c")
    found = tw.merge(tw.apart(tw.examples()["burr"], shard=(i, 2)) for i in (1, 2))
    assert (found.solutions, found.level[0], len(found.best.moves)) == (1, 3, sum(found.level))
    assert tw.verify(pickle.loads(pickle.dumps(found)).best)


def test_a_listing_is_lazy_and_leaves_no_thread():
    threads = len(os.listdir("/proc/self/task"))
    listing = tw.tilings(board="20x20", pieces=["I2"])
    assert len(next(listing).placements) == 200
    del listing
    gc.collect()
    assert len(os.listdir("/proc/self/task")) <= threads + 1
    none = tw.tilings(board="3x3", pieces=["I2"])
    assert list(none) == [] and none.outcome.status == "impossible"
    assert len(list(tw.stacks("A.B\n", sheet_shape="rectangle"))) == 2
    with pytest.warns(tw.PuzzleWarning, match="cut short"):
        assert list(tw.tilings(board="20x20", pieces=["I2"], work_limit=300_000))


def test_other_threads_run_and_ctrl_c_keeps_the_best():
    # A run in the background inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    has_packing = threading.Event()

    def interrupt():
        has_packing.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    answer = tw.pack(**ENDLESS, progress=lambda state: state.value and has_packing.set())
    assert (answer.status, answer.stopped_by) == ("feasible", "cancelled")
    assert tw.verify(answer)


def test_an_exception_in_the_listener_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        tw.pack(**ENDLESS, progress=lambda _: 1 / 0)


def test_the_other_commands():
    assert tw.judge("boardcover", "1\n2 3\n...\n...\n") == ["2"]
    assert tw.export(board="2x2", pieces=["I2"], to="dlx").count(b"\nc") == 5
    assert len(tw.export(pieces=["1x1"], to="stl")) > 84 + 11 * 50
    assert "V3" in tw.pieces(set="soma")
    assert tw.draw(board="1x2", pieces=["I2"], to="txt").decode().count("·") == 2


def test_the_wheel_holds_the_program():
    program = [Path(sys.executable).with_name("tilewright"), "pack", "--json", "--piece=T4"]
    assert json.loads(subprocess.check_output([*program, "--board=4x4"]))["value"] == 4
    assert subprocess.run(program, capture_output=True, check=False).returncode == 2
