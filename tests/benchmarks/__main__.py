"""Runs every benchmark here, or those named. QUICK=1 runs the main four, on smaller samples. The last line is JSON."""

import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path

from tests.benchmarks.targets import verdict

MAIN_FOUR = ("burst", "clicks", "map", "pace")


def measure(name, quick):
    return import_module(f"tests.benchmarks.bench_{name}").measure(quick)


def main():
    quick = os.environ.get("QUICK", "0") not in ("", "0")
    every = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    figures = {}
    for name in sys.argv[1:] or (MAIN_FOUR if quick else every):
        began = time.perf_counter()
        measured = {key: round(value, 3) for key, value in measure(name, quick).items()}
        print(f"{name} ({time.perf_counter() - began:.0f} s)")
        for key, value in measured.items():
            print(f"  {key:<40}{value:>10}  {verdict(key, value)}".rstrip())
        print(flush=True)
        figures |= measured
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
