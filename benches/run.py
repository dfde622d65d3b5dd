#!/usr/bin/env python3
"""Time pykont beside other Pythons, and print the tables of docs/performance.md.

    benches/run.py --cpython python3.14 --cpython 'env PYTHON_JIT=1 python3.15' --pypy pypy3 [GROUP ...]

A time is that of the whole process, the best of several runs in which the interpreters take turns.
A speed-up is against the faster CPython on that program. Every output is checked against CPython's.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
GROUPS = ["generators", "general", "async", "styles", "held_out", "scale", "lessons"]


@dataclass(order=True)
class Run:
    seconds: float
    megabytes: int
    output: bytes | None


def programs(group: str) -> list[Path]:
    if group == "lessons":
        lessons = HERE.parent / "tests/cases/lessons"
        return sorted(path for path in lessons.glob("*/*.py") if is_small_lesson(path))
    return sorted((HERE / group).glob("*.py"))


def is_small_lesson(path: Path) -> bool:
    """It ends normally, prints the same on every run and interpreter, and loops over no million items."""
    is_special = path.parent.name == "bytecode" or "million" in path.name or path.with_suffix(".err").exists()
    return not is_special and "0x..." not in path.with_suffix(".out").read_text(encoding="utf-8")


def run_once(command: list[str], program: Path) -> Run:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        child = subprocess.Popen([*command, str(program)], cwd=folder, stdin=subprocess.DEVNULL, stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0)
        return Run(seconds, usage.ru_maxrss // 1024, None if status else output.read())


def best_runs(commands: list[list[str]], program: Path, count: int) -> list[Run]:
    rounds = [[run_once(command, program) for command in commands] for _ in range(count)]
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*rounds, strict=True)]


def describe(run: Run, with_memory: bool) -> str:
    return f"{run.seconds * 1000:,.1f} ms" + (f", {run.megabytes:,} MB" if with_memory else "")


def report(group: str, ours: list[str], cpythons: list[list[str]], pypy: list[str], count: int) -> bool:
    """Print one group's table. Return whether every output was right."""
    with_pypy = [pypy] if pypy and group == "generators" else []
    speedups: list[float] = []
    against_pypy: list[float] = []
    print(f"\n### {group}\n\n| Program | pykont | CPython | Speed-up |{' Against PyPy |' * len(with_pypy)}")
    print("|---|" + "--:|" * (3 + len(with_pypy)))
    for program in programs(group):
        own, *peers = best_runs([ours, *cpythons, *with_pypy], program, count)
        cpython = min(peers[: len(cpythons)], key=lambda run: run.seconds)
        if own.output is None or own.output != peers[0].output:
            print(f"{program} failed or printed something else", file=sys.stderr)
            return False
        speedups.append(cpython.seconds / own.seconds)
        cells = [describe(run, with_memory=group == "scale") for run in (own, cpython)]
        cells.append(f"{speedups[-1]:.1f}x")
        if with_pypy:
            against_pypy.append(peers[-1].seconds / own.seconds)
            cells.append(f"{against_pypy[-1]:.1f}x")
        print(f"| `{program.stem}` | {' | '.join(cells)} |", flush=True)
    means = [f"**{statistics.geometric_mean(ratios):.2f}x**" for ratios in (speedups, against_pypy) if ratios]
    print(f"| Geometric mean | | | {' | '.join(means)} |")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", default=GROUPS, metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--pykont", type=shlex.split, default=[str(HERE.parent / "target/release/pykont")])
    parser.add_argument("--cpython", type=shlex.split, action="append", required=True)
    parser.add_argument("--pypy", type=shlex.split, default=[])
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    os.environ.pop("PYTHONUNBUFFERED", None)
    return 0 if all(report(group, args.pykont, args.cpython, args.pypy, args.runs) for group in args.groups) else 1


if __name__ == "__main__":
    sys.exit(main())
