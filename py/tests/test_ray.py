import threading

import psutil
import pytest
import ray
import tilewright as tw
import tilewright.ray


@pytest.fixture(scope="module", autouse=True)
def cluster(tmp_path_factory):
    # Without this file, Ray asks the clouds' metadata servers where it runs, even with no usage stats.
    home = tmp_path_factory.mktemp("home")
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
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


@pytest.mark.parametrize(
    ("limits", "options", "expected"),
    [
        ({}, {}, (1, 1, None, None)),
        ({"threads": 4, "memory_limit": 500}, {}, (4, 4, 500, 500)),
        ({"threads": 0}, {"num_cpus": 2.5, "memory": 700.0}, (2, 2.5, 700, 700)),
        ({"threads": 2, "memory_limit": 500}, {"num_cpus": 3, "memory": 900}, (2, 3, 500, 900)),
    ],
)
def test_limits_and_resources_are_each_others_defaults(limits, options, expected):
    limits, options = tilewright.ray.tied(limits, options)
    found = (
        limits["threads"],
        options["num_cpus"],
        limits.get("memory_limit"),
        options.get("memory"),
    )
    assert found == expected


@pytest.mark.parametrize(
    ("cluster", "options", "shards"),
    [
        ({"CPU": 16}, {"num_cpus": 1}, 64),
        ({"CPU": 16}, {"num_cpus": 4}, 16),
        ({"CPU": 16, "memory": 1000}, {"num_cpus": 1, "memory": 500}, 8),
        ({"memory": 1000}, {"num_cpus": 1}, 256),
    ],
)
def test_the_shards_follow_what_can_run_at_once(cluster, options, shards):
    assert tilewright.ray.usual_shards(cluster, options) == shards


def test_the_shards_of_a_node_share_half_its_memory():
    def count(puzzle, memory_limit, **settings):
        raise LookupError(f"limit {memory_limit}.")

    share = int(ray.cluster_resources()["memory"] / 2 / 2)
    with pytest.raises(LookupError, match=rf"limit {share}\."):
        tilewright.ray.spread(count, None, {"board": "2x2", "pieces": ["I2"]}, {}, 1, None)


def test_a_stopped_shard_is_named():
    with pytest.raises(tw.Error, match=r"shard [1-3]/3 stopped at its `work_limit`"):
        tilewright.ray.count(board="6x10", set="pentominoes", shards=3, work_limit=1000)


def test_apart_keeps_its_best_solution():
    found = tilewright.ray.apart(tw.examples()["burr"])
    assert (found.assemblies, found.solutions, found.level[0]) == (4, 1, 3)
    assert tw.verify(found.best)
