import threading

import psutil
import pytest
import ray
import tilewright as tw
import tilewright.ray


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        ray.init(
            address="local",
            num_cpus=2,
            include_dashboard=False,
            _node_ip_address="127.0.0.1",
            object_store_memory=100 << 20,
        )
        yield
        ray.shutdown()


def kill_a_busy_worker(killed, done):
    while not killed and not done.wait(0.002):
        for child in psutil.Process().children(recursive=True):
            try:
                if "solve_shard" in " ".join(child.cmdline()):
                    child.kill()
                    killed.append(child.pid)
                    return
            except psutil.Error:
                continue


def test_a_count_outlives_a_killed_worker():
    killed, done = [], threading.Event()
    killer = threading.Thread(target=kill_a_busy_worker, args=(killed, done))
    killer.start()
    try:
        total = tilewright.ray.count(board="3x4x5", set="pentominoes", unique=True, shards=4)
    finally:
        done.set()
        killer.join()
    assert killed
    assert (total.count, total.unique) == (31520, 3940)


def test_apart_keeps_its_best_solution():
    found = tilewright.ray.apart(tw.examples()["burr"])
    assert (found.assemblies, found.solutions, found.level[0]) == (4, 1, 3)
    assert tw.verify(found.best)
