import itertools
import os
import re
import signal
import subprocess
import sys
import threading

import pytest
import tilewright as tw

ENDLESS = {"board": "41x41", "pieces": ["V5"]}

pytestmark = pytest.mark.filterwarnings("error")


def run(script):
    """What a script prints. The time limit only ends one that hangs."""
    command = [sys.executable, "-c", f"import os, itertools, tilewright as tw\n{script}"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_a_batch_keeps_its_order_past_a_bad_puzzle():
    puzzles = ({"board": f"2x{n}", "pieces": ["I2" if n != 3 else "Q9"]} for n in range(1, 7))
    results = list(tw.batch(tw.count, puzzles))
    assert isinstance(results.pop(2), tw.Error)
    assert [result.count for result in results] == [1, 2, 5, 8, 13]


def test_any_function_is_called_and_its_exception_raised():
    results = tw.batch(lambda number, threads: 6 // number, [*[1] * 500, 0], threads=2)
    assert list(itertools.islice(results, 500)) == [6] * 500
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_ctrl_c_gives_the_best_answers_and_is_then_raised():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    once = threading.Lock()

    def interrupt(state):
        if state.value and once.acquire(blocking=False):
            os.kill(os.getpid(), signal.SIGINT)

    answers = []
    with pytest.raises(KeyboardInterrupt):
        for answer in tw.batch(
            tw.pack, [ENDLESS] * 5, threads=1, time_limit=None, progress=interrupt
        ):
            answers.append((answer.status, answer.stopped_by))
    assert answers == [("feasible", "cancelled")]


def test_an_abandoned_batch_stops_its_searches():
    script = f"""
puzzles = lambda: itertools.chain([{{"board": "1x2", "pieces": ["I2"]}}], itertools.repeat({ENDLESS}))
dropped, kept = (tw.batch(tw.pack, puzzles(), threads=2, time_limit=None) for _ in range(2))
print(next(dropped).value, next(kept).value)
del dropped
"""
    assert run(script) == "1 1\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs CPU affinity")
def test_a_batch_uses_only_the_cores_that_it_may():
    script = """
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
results = tw.batch(lambda puzzle, threads: puzzle, range(100))
before = len(os.listdir("/proc/self/task"))
next(results)
print(len(os.listdir("/proc/self/task")) - before)
"""
    assert run(script) == "1\n"


def test_the_searches_share_the_default_memory_limit():
    # Its placements need 37 GiB, so it is refused at once with the limit named.
    puzzle = {"board": "1000x1000", "set": "hexominoes", "count": "any"}

    def mebibytes(threads):
        [error] = tw.batch(tw.count, [puzzle], threads=threads)
        return int(re.search(r"memory limit of (\d+) MiB", str(error))[1])

    assert mebibytes(32) // 2 == pytest.approx(mebibytes(64), abs=1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize(
    "iterator",
    [
        'tw.tilings(board="20x20", pieces=["I2"])',
        'tw.batch(tw.tile, itertools.repeat({"board": "20x20", "pieces": ["I2"]}))',
    ],
)
@pytest.mark.parametrize("in_child", ["pass", "answers.close()", "next(answers)"])
def test_a_forked_child_leaves_the_search_to_its_parent(iterator, in_child):
    script = f"""
import sys, warnings
warnings.simplefilter("ignore", DeprecationWarning)
answers = {iterator}
next(answers)
if os.fork() == 0:
    try:
        {in_child}
    except RuntimeError as error:
        print("fork" in str(error))
    print(int(tw.count(board="4x4", pieces=["I2"])))
    sys.exit()
print(os.wait()[1], len(next(answers).placements))
"""
    assert run(script) == ("True\n" if "next" in in_child else "") + "36\n0 200\n"
