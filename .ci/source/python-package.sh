#!/usr/bin/env bash
# The Python package installs from an sdist and from a wheel, and passes its checks and tests.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

.ci/venv.sh python maturin mypy pytest jsonschema numpy psutil ray
export PATH=$checkout/target/venv/python/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}

# The last to be installed is the one that is tested, so only that is optimised, as the Rust tests are.
unoptimised=(--config=profile.dev.package.tilewright{,-engine,-model,-check}.opt-level=0)
maturin sdist --out "$scratch"
maturin build --quiet --out "$scratch"
cd "$scratch"
printf 'name,length,width,quantity\nside,720,560,8\nshelf,564,520,6\ndoor,716,396,6\n' >parts.csv
for source in tilewright-*.tar.gz tilewright-*abi3*.whl; do
    MATURIN_PEP517_ARGS="--profile dev ${unoptimised[*]}" \
        pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps --force-reinstall "$source"
    python -c '
import tilewright as tw
assert tw.pack(board="13x13", pieces=["T4"]).value == 41
assert tw.pack({"board": {"shape": ["..#", "..."]}, "piece": [{"name": "L3"}]}, threads=1).status == "optimal"
assert tw.fit(board="2440x1220mm", kerf=3, parts="parts.csv").value == 3
assert tw.count(board="3x20", set="pentominoes", unique=True).unique == 2'
    tilewright --version
done

mypy --strict --package tilewright
python -m mypy.stubtest tilewright
pytest --quiet -p no:cacheprovider "$checkout/py/tests"
