"""Counts the known bugs that blind campaigns reach after 1, 5, 20 and 60 CPU minutes.

One wavefuzz, which may be an old one, fuzzes. This tree's labels_bench labels what it lists, so that all versions are counted by the
same evidence. The bugs fall into two halves by a hash of their names, and only those of one half are ever named.
"""

import argparse
import hashlib
import json
import math
import signal
import subprocess
import sys
from pathlib import Path

from bugs import BadInput
from campaign import Campaign, Clock, Sighting, write_json

MINUTES = (1, 5, 20, 60)
KNOWN = Path(__file__).resolve().parents[3] / "corpus" / "known"


def is_held_out(bug: str) -> bool:
    return hashlib.sha1(bug.encode()).digest()[0] % 2 == 1


def label(labeller: str, backend: str, sightings: list[Sighting]) -> dict[str, str]:
    """The known bug that each shows, or "-"."""
    command = [labeller, backend, str(KNOWN), *(str(each.path) for each in sightings)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise BadInput(result.stderr.strip())
    return dict(line.split() for line in result.stdout.splitlines())


def first_sightings(labeller: str, backend: str, campaign: Campaign) -> dict[str, float]:
    """For each bug, the CPU minute at which it was first listed. The labels are kept in the campaign's folder."""
    record = campaign.folder / "labels.json"
    labels: dict[str, str] = json.loads(record.read_text()) if record.exists() else {}
    waiting = [each for each in campaign.sightings() if each.path.name not in labels]
    if waiting:
        labels |= label(labeller, backend, waiting)
        write_json(record, labels)
    return {labels[each.path.name]: each.when.cpu / 60 for each in reversed(campaign.sightings())
            if labels[each.path.name] != "-"}


def cell(reached: dict[str, float], minutes: float) -> str:
    bugs = [bug for bug, minute in reached.items() if minute <= minutes]
    held_out = sum(map(is_held_out, bugs))
    return f"{len(bugs) - held_out} + {held_out}"


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", help="the wavefuzz that runs the campaigns")
    parser.add_argument("out", type=Path, help="the folder to start or resume")
    parser.add_argument("--labeller", default="build/test/bench_labels_bench", help="(%(default)s)")
    parser.add_argument("--backend", default="llvm-22", help="(llvm-22)")
    parser.add_argument("--minutes", type=float, default=20, help="of CPU time for each campaign (20)")
    parser.add_argument("--seeds", nargs="+", default=["1", "2", "3"], help="(1 2 3)")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    columns = [minutes for minutes in MINUTES if minutes <= options.minutes]
    print("Each cell has the bugs of the tuning half, and then those of the held-out half.\n")
    print("| Seed | " + " | ".join(f"{minutes} min" for minutes in columns) + " |\n|---|" + "---|" * len(columns))
    for seed in options.seeds:
        campaign, limit = Campaign(options.out / f"seed-{seed}"), Clock(math.inf, 60 * options.minutes)
        if not campaign.reached(limit):
            campaign.run(options.fuzzer, ["--backend", options.backend, "--jobs", "1", "--seed", seed], limit,
                         lambda: False)
        reached = first_sightings(options.labeller, options.backend, campaign)
        print(f"| {seed} | " + " | ".join(cell(reached, minutes) for minutes in columns) + " |", flush=True)
        write_json(campaign.folder / "tuning-half.json",
                   {bug: round(minute, 1) for bug, minute in reached.items() if not is_held_out(bug)})


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except (BadInput, OSError) as error:
        print(f"bugs_by_time: {error}", file=sys.stderr)
        sys.exit(2)
