"""Runs a blind campaign for each release, chip and flags of a folder of known bugs, and tells which it finds."""

import argparse
import math
import os
import re
import shutil
import signal
import sys
from dataclasses import dataclass, field
from pathlib import Path

from bugs import BadInput, Bug, Setting, read_bugs
from campaign import Campaign, Clock, Sighting
from matching import Matcher

NEAR_SHOWN = 3
Readings = dict[tuple[str, str], bool]


@dataclass
class Outcome:
    match: Sighting | None = None
    how: str = "missed"
    near: list[tuple[Sighting, list[str]]] = field(default_factory=list)  # with the objections to each


def read_readings(path: Path) -> Readings:
    """Lines of `BUG FINDING yes|no [REMARK]`, from someone who has read both."""
    readings = {}
    for line in path.read_text().splitlines() if path.exists() else []:
        words = line.split()
        if len(words) >= 3 and words[2] in ("yes", "no"):
            readings[words[0], Path(words[1]).name] = words[2] == "yes"
        elif words:
            raise BadInput(f"{path}: expected `BUG FINDING yes|no`, not `{line}`")
    return readings


class Recall:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.limit = Clock(options.time, options.cpu)
        self.wavefuzz = os.environ.get("WAVEFUZZ", "build/wavefuzz")
        options.out.mkdir(parents=True, exist_ok=True)
        self.matcher = Matcher(self.wavefuzz, options.out)

    def outcome(self, bug: Bug, campaign: Campaign) -> Outcome:
        outcome = Outcome()
        readings = read_readings(self.options.out / "readings")  # someone may be reading as the campaign runs
        for sighting in campaign.sightings():
            reading = readings.get((bug.name, sighting.path.name))
            objections = self.matcher.objections(bug, sighting.path) if reading is not False else None
            if reading:
                return Outcome(sighting, "confirmed" if objections == [] else "by reading")
            if objections == []:
                return Outcome(sighting, "matched")
            if objections:
                outcome.near.append((sighting, objections))
        return outcome

    def hunt(self, campaign: Campaign, setting: Setting, bugs: list[Bug]) -> list[Outcome]:
        def all_found() -> bool:
            return all([self.outcome(bug, campaign).match for bug in bugs])

        if not all_found() and not campaign.reached(self.limit):
            options = [*setting.backend(setting.release), *setting.target(setting.chips),
                       "--seed", str(self.options.seed), "--jobs", str(self.options.jobs)]
            campaign.run(self.wavefuzz, options, self.limit, all_found)
        return [self.outcome(bug, campaign) for bug in bugs]

    def show(self, bug: Bug, outcome: Outcome) -> None:
        if outcome.match:
            when = outcome.match.when
            print(f"  {bug.name}: {outcome.how} after {when.wall:.0f} s, {when.cpu:.0f} CPU s")
            print(f"    {bug.case}  {outcome.match.path}/case.ll")
            return
        print(f"  {bug.name}: missed" + ("" if self.matcher.symptoms(bug) else "; `check` sees no bug in its case"))
        for sighting, objections in sorted(outcome.near, key=lambda near: len(near[1]))[:NEAR_SHOWN]:
            print(f"    near: {sighting.path}/case.ll ({'; '.join(objections)})")

    def measure(self, setting: Setting, bugs: list[Bug]) -> list[Outcome]:
        if not shutil.which(f"llc-{setting.release}"):
            print(f"{setting.name}: llc-{setting.release} is not on PATH")
            print("\n".join(f"  {bug.name}: not tried" for bug in bugs))
            return [Outcome(how="not tried") for _ in bugs]
        campaign = Campaign(self.options.out / setting.name)
        outcomes = self.hunt(campaign, setting, bugs)
        print(f"{setting.name}: ran for {campaign.used.wall:.0f} s, {campaign.used.cpu:.0f} CPU s")
        for bug, outcome in zip(bugs, outcomes):
            self.show(bug, outcome)
        sys.stdout.flush()
        return outcomes


def seconds(text: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d+)?)([smh]?)", text)
    if not found:
        raise argparse.ArgumentTypeError(f"'{text}' is not a time such as 90s or 5m")
    return float(found[1]) * {"m": 60, "h": 3600}.get(found[2], 1)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev recall", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="has NAME/case.ll and NAME/case.json for each bug")
    parser.add_argument("names", metavar="NAME", nargs="*", help="only these bugs")
    parser.add_argument("--time", type=seconds, default=300, help="for each campaign, all its runs together (5m)")
    parser.add_argument("--cpu", type=seconds, default=math.inf, help="likewise, in CPU time (no limit)")
    parser.add_argument("--jobs", type=int, default=2, help="for each campaign (2)")
    parser.add_argument("--seed", type=int, default=1, help="(1)")
    parser.add_argument("--out", type=Path, help="the folder to start or resume (wavefuzz-out/recall-DIR-SEED)")
    options = parser.parse_intermixed_args()
    options.out = options.out or Path("wavefuzz-out", f"recall-{options.folder.resolve().name}-{options.seed}")
    return options


def main() -> None:
    options = parse_options()
    bugs = read_bugs(options.folder, options.names)
    recall = Recall(options)
    hows = [outcome.how for setting in dict.fromkeys(bug.setting for bug in bugs)
            for outcome in recall.measure(setting, [bug for bug in bugs if bug.setting == setting])]
    found = len(hows) - hows.count("missed") - hows.count("not tried")
    print(f"Found {found} of {len(hows)}: " + ", ".join(f"{hows.count(how)} {how}" for how in sorted(set(hows))))


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except (BadInput, OSError) as error:
        print(f"recall: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("recall: stopped; the same command resumes", file=sys.stderr)
        sys.exit(130)
