#!/usr/bin/env python3
"""Compares casewright-cli with Playwright, on the same steps and the same browser binary.

Each round runs every contender once, in an order that turns. A ratio is the median of the rounds'
ratios. It builds in _build-bench, and installs Playwright there without a browser.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import flows
from flows import Step

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "_build-bench"
CLI = BUILD / "src/cli/casewright-cli"
PLAYWRIGHT = BUILD / "playwright"


class Sample(NamedTuple):
    seconds: float
    megabytes: float = 0


Contenders = dict[str, Callable[[], Sample]]
Samples = dict[str, list[Sample]]


def prepare() -> None:
    groups = ["build", "browser", *([] if shutil.which("npm") else ["node"])]
    subprocess.run([ROOT / "build-aux/install-packages", *groups], check=True)
    if not (BUILD / "build.ninja").exists():
        subprocess.run(["meson", "setup", BUILD, ROOT], stdout=subprocess.DEVNULL, check=True)
    subprocess.run(["ninja", "-C", BUILD, "--quiet", CLI.relative_to(BUILD), "bench/bench-match"],
                   stdout=sys.stderr, check=True)
    shutil.copytree(ROOT / "bench/playwright", PLAYWRIGHT, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("node_modules"))
    modules = PLAYWRIGHT / "node_modules"
    if (not modules.exists()
            or modules.stat().st_mtime < (PLAYWRIGHT / "package-lock.json").stat().st_mtime):
        subprocess.run("npm ci --silent --no-audit --no-fund --ignore-scripts".split(),
                       cwd=PLAYWRIGHT, check=True)


def find_browser() -> str:
    names = [os.environ.get("CASEWRIGHT_BROWSER", ""), "chromium-headless-shell", "chromium"]
    return next(filter(None, map(shutil.which, names)), None) or sys.exit("No browser was found.")


@contextlib.contextmanager
def serving(*command: str | Path) -> Iterator[str]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip() or sys.exit("The site did not start.")
        finally:
            server.terminate()


def follow_peak(pid: int, peaks: list[float], ended: threading.Event) -> None:
    """What the kernel reports at exit would count the browser too."""
    while not ended.wait(0.05):
        with contextlib.suppress(OSError):
            status = Path(f"/proc/{pid}/status").read_text()
            peaks += [int(size) * 1024 / 1e6 for size in re.findall(r"VmHWM:\s*(\d+)", status)]


def measure(command: list[str | Path], **variables: str) -> tuple[Sample, str]:
    """A run that fails ends the benchmark, so that no figure comes from one."""
    peaks, ended = [0.0], threading.Event()
    since = time.perf_counter()
    with subprocess.Popen(command, cwd=PLAYWRIGHT, env={**os.environ, **variables}, text=True,
                          stdout=subprocess.PIPE) as process:
        threading.Thread(target=follow_peak, args=(process.pid, peaks, ended), daemon=True).start()
        output = process.communicate()[0]
    seconds = time.perf_counter() - since
    ended.set()
    if process.returncode != 0:
        sys.exit(f"{command[:3]} failed:\n{output[-3000:]}")
    return Sample(seconds, max(peaks)), output


class Site:
    """Makes contenders that run steps against one address."""

    def __init__(self, scratch: Path, url: str) -> None:
        self.scratch, self.url, self.browser = scratch, url, find_browser()

    def casewright(self, tests: list[list[Step]], *options: str,
                   steps_only: bool = False) -> Callable[[], Sample]:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        paths = [folder / f"{number}.case.json" for number in range(len(tests))]
        flows.write_case(folder / "login.case.json", flows.LOGIN)
        for path, steps in zip(paths, tests):
            flows.write_case(path, steps)

        def run() -> Sample:
            sample, output = measure(
                [CLI, "run", *paths, "--base-url", self.url, "--jobs", "2", *options,
                 *["--json"] * steps_only],
                CASEWRIGHT_BROWSER=self.browser, XDG_DATA_HOME=str(folder))
            if not steps_only:
                return sample
            steps = json.loads(output)["tests"][0]["steps"][1:]
            return Sample(sum(step["duration_ms"] for step in steps) / 1000)
        return run

    def write_plan(self, tests: list[list[Step]], login: list[Step]) -> str:
        folder = tempfile.mkdtemp(dir=self.scratch)
        Path(folder, "plan.json").write_text(json.dumps({
            "url": self.url, "browser": self.browser, "folder": folder,
            "login": [step._asdict() for step in login],
            "tests": [[step._asdict() for step in steps] for steps in tests]}))
        return f"{folder}/plan.json"

    def playwright_test(self, tests: list[list[Step]], login: list[Step]) -> Callable[[], Sample]:
        plan = self.write_plan(tests, login)
        command = ["node", "node_modules/@playwright/test/cli.js", "test"]
        return lambda: Sample(measure(command, PLAN=plan)[0].seconds)

    def playwright_core(self, steps: list[Step], steps_only: bool = False) -> Callable[[], Sample]:
        plan = self.write_plan([steps], [])

        def run() -> Sample:
            sample, output = measure(["node", "core.mjs"], PLAN=plan)
            return Sample(float(output) / 1000 if steps_only else sample.seconds)
        return run


def race(contenders: Contenders, rounds: int, warm_up: bool = False) -> Samples:
    names = list(contenders)
    samples: Samples = {name: [] for name in names}
    for name in names if warm_up else []:
        contenders[name]()
    for turn in range(rounds):
        for name in names[turn % len(names):] + names[:turn % len(names)]:
            samples[name].append(contenders[name]())
    for name, taken in samples.items():
        peak = max(sample.megabytes for sample in taken)
        print(f"  {name}: {statistics.median(sample.seconds for sample in taken):.2f} s"
              + (f", at most {peak:.1f} MB" if peak else ""))
    return samples


def print_ratio(samples: Samples, slow: str, fast: str, target: str = "") -> None:
    ratios = [a.seconds / b.seconds for a, b in zip(samples[slow], samples[fast])]
    print(f"  {slow} / {fast}: {statistics.median(ratios):.2f}× "
          f"({min(ratios):.2f}–{max(ratios):.2f})" + (f", target {target}" if target else ""))


def make_suite(start: list[Step], count: int) -> list[list[Step]]:
    return [[*start, *flows.own_steps(number)] for number in range(count)]


SHARED_START = [Step("share", value="login.case.json"), *flows.PREFIX]


def compare_cold(site: Site, rounds: int, size: int) -> None:
    print("One 20-step test, cold, whole process")
    samples = race({"Casewright": site.casewright([flows.TWENTY_STEPS]),
                    "@playwright/test": site.playwright_test([flows.TWENTY_STEPS], []),
                    "playwright-core": site.playwright_core(flows.TWENTY_STEPS)}, rounds, True)
    print_ratio(samples, "@playwright/test", "Casewright", "3×")
    print_ratio(samples, "playwright-core", "Casewright", "2×")


def compare_wiki(site: Site, rounds: int, size: int) -> None:
    print("20 steps alone on DokuWiki, reuse off")
    with serving(ROOT / "build-aux/real-apps", "dokuwiki") as url:
        wiki = Site(site.scratch, url)
        samples = race({
            "Casewright": wiki.casewright([flows.WIKI], "--reuse", "off", steps_only=True),
            "playwright-core": wiki.playwright_core(flows.WIKI, steps_only=True)}, rounds, True)
    print_ratio(samples, "playwright-core", "Casewright", "1.5×")


def compare_suite(site: Site, rounds: int, size: int) -> None:
    print(f"{size} tests that share a login and a 10-step prefix, 2 workers")
    ours = make_suite(SHARED_START, size)
    samples = race({
        "Casewright": site.casewright(ours),
        "reuse off": site.casewright(ours, "--reuse", "off"),
        "Playwright as usual": site.playwright_test(
            make_suite([*flows.LOGIN, *flows.PREFIX], size), []),
        "Playwright tuned": site.playwright_test(make_suite(flows.DIRECT, size), flows.LOGIN),
    }, rounds)
    print_ratio(samples, "Playwright as usual", "Casewright", "4×")
    print_ratio(samples, "Playwright as usual", "reuse off")
    print_ratio(samples, "Playwright tuned", "Casewright", "1.3×")
    print_ratio(samples, "Playwright tuned", "reuse off")


def compare_scale(site: Site, rounds: int, size: int) -> None:
    print("Ten times the tests, and the runner’s peak memory (target 30 MB)")
    few, many = f"{size} tests", f"{10 * size} tests"
    samples = race({few: site.casewright(make_suite(SHARED_START, size)),
                    many: site.casewright(make_suite(SHARED_START, 10 * size))}, rounds)
    print_ratio(samples, many, few, "at most 11×")


def compare_match(site: Site, rounds: int, size: int) -> None:
    subprocess.run([BUILD / "bench/bench-match"], check=True)


# Each with its number of rounds.
ROWS = {"cold": (compare_cold, 7), "wiki": (compare_wiki, 7), "suite": (compare_suite, 3),
        "scale": (compare_scale, 1), "match": (compare_match, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--row", action="append", choices=ROWS, help="only these; by default, all")
    parser.add_argument("--rounds", type=int, metavar="N", help="in place of each row’s own number")
    parser.add_argument("--tests", type=int, default=50, metavar="N", help="the size of the suite")
    args = parser.parse_args()
    if args.tests < 1 or (args.rounds is not None and args.rounds < 1):
        parser.error("--rounds and --tests take a number from 1 up")
    sys.stdout.reconfigure(line_buffering=True)
    prepare()
    with (tempfile.TemporaryDirectory(prefix="casewright-bench-") as scratch,
          serving("node", PLAYWRIGHT / "site.mjs") as url):
        for row in args.row or ROWS:
            compare, rounds = ROWS[row]
            compare(Site(Path(scratch), url), args.rounds or rounds, args.tests)


if __name__ == "__main__":
    main()
