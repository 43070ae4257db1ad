#!/usr/bin/env python3
"""Checks the reproducers of corpus/known and tests/forms on LLVM releases, and shows where their headers differ.

    tests/bench/standing.py 25              exits 1 if a line differs
    tests/bench/standing.py 24 25 --write   brings the lines up to date

It also prints how each bug stands, over all its forms, which is what docs/bugs.md lists.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WAVEFUZZ = os.environ.get("WAVEFUZZ", str(ROOT / "build/wavefuzz"))
STANDINGS = ("bad", "good", "other", "unchecked")
RELEASES_LINE = re.compile(r"^; releases: (.*)\n", re.MULTILINE)
SAYS_LINE = re.compile(r"^; says: .*\n", re.MULTILINE)
LINE_AFTER_RELEASES = re.compile(r"^; (upstream|found by|shows):", re.MULTILINE)
# A compiler that gives code has not broken these, whether or not that code can be run.
COMPILE_RULES = {"fatal-error", "signal", "does-not-finish", "compiler-error", "machine-verifier"}

Json = dict[str, Any]


@dataclass
class Reproducer:
    path: Path
    shows: set[str]
    standings: dict[int, str]
    says: list[str] | None = None  # its crashes on the newest release that it names, if that has been checked

    def last_bad(self, up_to: int) -> int | None:
        return max((r for r, standing in self.standings.items() if standing == "bad" and r <= up_to), default=None)


@dataclass
class Result:
    outcome: str
    reason: str | None
    findings: list[Json]

    def shown(self, rules: set[str]) -> list[Json]:
        return [f for f in self.findings if f["rule"] in rules or f["kind"] == "miscompile" and "miscompile" in rules]

    def describe(self) -> str:
        return str(self.findings[0]["message"]) if self.findings else self.reason or self.outcome


def parse_standings(line: str) -> dict[int, str]:
    return {
        release: part.split()[0]
        for part in line.split("; ")
        for first, last in re.findall(r"(\d+)(?:-(\d+))?", part)
        for release in range(int(first), int(last or first) + 1)
    }


def format_ranges(releases: list[int]) -> str:
    runs = [[release for _, release in run] for _, run in groupby(enumerate(releases), lambda p: p[1] - p[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def format_standings(standings: dict[int, str]) -> str:
    ranges = {name: format_ranges(sorted(r for r in standings if standings[r] == name)) for name in STANDINGS}
    return "; ".join(f"{name} {text or 'none'}" for name, text in ranges.items() if text or name in ("bad", "good"))


def read_reproducer(path: Path) -> Reproducer:
    text = path.read_text()
    shows, releases = re.search(r"^; shows: (.*)", text, re.MULTILINE), RELEASES_LINE.search(text)
    if not shows:
        sys.exit(f"{path} has no `; shows:` line")
    return Reproducer(path, set(shows[1].split()), parse_standings(releases[1]) if releases else {})


def write_standings(reproducer: Reproducer) -> None:
    line = f"; releases: {format_standings(reproducer.standings)}\n"
    text = RELEASES_LINE.sub("", reproducer.path.read_text())
    if reproducer.says is not None:
        text = SAYS_LINE.sub("", text)
        line += f"; says: {' | '.join(reproducer.says)}\n" if reproducer.says else ""
    reproducer.path.write_text(LINE_AFTER_RELEASES.sub(lambda after: line + after[0], text, count=1))


def check(release: int, paths: list[Path]) -> dict[Path, Result]:
    command = [WAVEFUZZ, "check", "--json", "--no-known", "--timeout", "2s", "--backend", f"llvm-{release}"]
    run = subprocess.run([*command, *paths], capture_output=True, text=True)
    report: Json = json.loads(run.stdout or "{}")
    chip = re.search(r"does not know (\w+)", report.get("error", ""))
    for path in paths:
        if (report.get("error", "").startswith(f"{path}: the shader needs LLVM")
                or chip and f"-mcpu={chip[1]} " in path.read_text()):
            others = [other for other in paths if other != path]
            return {path: Result("too new", report["error"], []), **(check(release, others) if others else {})}
    if len(report.get("files", [])) != len(paths):
        sys.exit(f"llvm-{release}: {run.stderr or run.stdout}")
    return {Path(file["path"]): Result(file["outcome"], file["reason"], file["findings"]) for file in report["files"]}


def same_crash(one: Json, other: Json) -> bool:
    """The words of a crash change between releases, so one in the same pass counts as the same."""
    same_pass = one["pass"] is not None and one["pass"] == other["pass"]
    return bool(one["rule"] == other["rule"] and (same_pass or one["signature"] == other["signature"]))


def shows_its_bug(reproducer: Reproducer, release: int, result: Result) -> bool:
    shown, last_bad = result.shown(reproducer.shows), reproducer.last_bad(release)
    if last_bad is None or last_bad == release or {finding["kind"] for finding in shown} != {"crash"}:
        return bool(shown)
    # `; shows: fatal-error` fits any crash, so the last bad release has to say which one is meant.
    earlier = check(last_bad, [reproducer.path])[reproducer.path].findings
    return any(same_crash(one, other) for one in shown for other in earlier)


def standing_of(reproducer: Reproducer, release: int, result: Result) -> str:
    if result.outcome == "finding":
        return "bad" if shows_its_bug(reproducer, release, result) else "other"
    compiled = result.outcome in ("undefined", "unsupported")
    return "good" if result.outcome == "pass" or compiled and reproducer.shows <= COMPILE_RULES else "unchecked"


def update(reproducers: list[Reproducer], release: int) -> int:
    """Sets each reproducer's standing on the release, and prints and counts those that change."""
    results, changes = check(release, [reproducer.path for reproducer in reproducers]), 0
    for reproducer in reproducers:
        result = results[reproducer.path]
        old, new = reproducer.standings.get(release, "not listed"), standing_of(reproducer, release, result)
        if old != new:
            changes += 1
            why = f" ({result.describe()})" if new in ("other", "unchecked") else ""
            print(f"{reproducer.path.name} on {release}: {old} -> {new}{why}")
        reproducer.standings[release] = new
        if release == max(reproducer.standings):
            crashes = [finding for finding in result.shown(reproducer.shows) if finding["kind"] == "crash"]
            reproducer.says = sorted({crash["signature"] for crash in crashes}) if new == "bad" else []
    return changes


def bug_standing(forms: list[Reproducer], release: int) -> str:
    """One bad form makes a bug bad. It is good if the forms that can be checked all are."""
    seen = {form.standings[release] for form in forms}
    return next(standing for standing in ("bad", "other", "good", "unchecked") if standing in seen)


def print_bugs(reproducers: list[Reproducer], releases: list[int]) -> None:
    bugs = defaultdict(list)
    for reproducer in reproducers:
        bugs[reproducer.path.name.split(".")[0]].append(reproducer)
    for name, forms in sorted(bugs.items()):
        print(f"{name:44}", *(f"{release}: {bug_standing(forms, release):10}" for release in releases))
    for release in releases:
        counts = Counter(bug_standing(forms, release) for forms in bugs.values())
        print(f"llvm-{release}:", ", ".join(f"{counts[standing]} {standing}" for standing in STANDINGS))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("releases", metavar="RELEASE", type=int, nargs="+")
    parser.add_argument("--files", metavar="FILE.ll", type=Path, nargs="+", help="only these reproducers")
    parser.add_argument("--write", action="store_true", help="rewrite the lines that differ")
    args = parser.parse_args()
    releases = sorted(set(args.releases))
    every_form = sorted([*ROOT.glob("corpus/known/*.ll"), *ROOT.glob("tests/forms/*.ll")])
    every_form = [path for path in every_form if "; releases: Mesa " not in path.read_text()]
    reproducers = [read_reproducer(path) for path in args.files or every_form]
    changes = sum(update(reproducers, release) for release in releases)
    print_bugs(reproducers, releases)
    if args.write:
        for reproducer in reproducers:
            write_standings(reproducer)
    return 1 if changes and not args.write else 0


if __name__ == "__main__":
    sys.exit(main())
