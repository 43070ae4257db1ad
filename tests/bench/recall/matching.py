"""Decides whether a reduced finding is a given bug. docs/recall.md has the rules."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bugs import BadInput, Bug
from campaign import write_json

WRONG_RESULTS = ("miscompile", "property")
GOOD, BAD = 0, 1  # from `check --git-bisect`; any other status means that it cannot tell

# These are in most shaders, so they tell nothing about a bug. The measure keeps its own list, so that a change to
# how wavefuzz groups findings cannot move it.
COMMON_OPERATIONS = frozenset(
    "add sub mul and or xor shl lshr ashr icmp select trunc zext sext load extractelement insertelement "
    "shufflevector fadd fmul amdgcn.workitem.id.x amdgcn.mbcnt.lo amdgcn.mbcnt.hi".split())
# Operations that one piece of code lowers.
FAMILIES = ((r"(wave\.reduce|init\.exec)\..*", r"\1"), (r"strict\.wwm", "wwm"), (r"^([su])rem$", r"\1div"))
COMMON_INSTRUCTIONS = re.compile(r"[sv]_(mov|add|and|or|or3|xor|lshl|lshr|ashr|waitcnt|nop|endpgm)(rev)?(_|$)")


def family_of(operation: str) -> str:
    name = operation.partition(":")[0]  # without its width
    for pattern, family in FAMILIES:
        name = re.sub(pattern, family, name)
    return name


@dataclass(frozen=True)
class Symptom:
    kind: str
    rule: str
    signature: str
    pass_name: str | None
    operations: frozenset[str]  # the families of the telling ones

    @staticmethod
    def of(finding: dict[str, Any]) -> "Symptom":
        operations = frozenset(map(family_of, finding["operations"].split()))
        return Symptom(finding["kind"], finding["rule"], finding["signature"], finding["pass"],
                       operations - COMMON_OPERATIONS)

    def resembles(self, other: "Symptom") -> bool:
        """A cheap test, which spares most findings the others."""
        if self.kind != other.kind:
            return False
        if self.kind == "miscompile":
            mine, theirs = (symptom.operations - {"branch"} for symptom in (self, other))
            return mine == theirs or bool(mine & theirs)
        return self.rule == other.rule and (self.kind != "crash" or self.signature == other.signature)


def telling_instructions(assembly: str) -> set[str]:
    mnemonics = re.findall(r"\b[sv]_[a-z0-9_]+", re.sub(r";.*", "", assembly))
    forms = (re.sub(r".*_(sdwa|dpp)$|_e(32|64)$", r"\1", mnemonic) for mnemonic in mnemonics)
    return {form for form in forms if not COMMON_INSTRUCTIONS.match(form)}


class Matcher:
    def __init__(self, wavefuzz: str, out: Path) -> None:
        self.wavefuzz = wavefuzz
        self.record = out / "answers.json"
        self.answers = json.loads(self.record.read_text()) if self.record.exists() else {}

    def ask(self, *arguments: str) -> tuple[int, str]:
        """The exit status and output of a wavefuzz command, which is run only once."""
        key = " ".join(arguments)
        if key not in self.answers:
            result = subprocess.run([self.wavefuzz, *arguments], capture_output=True, text=True, check=False)
            if result.returncode < 0:
                raise BadInput(f"`wavefuzz {key}` ended with signal {-result.returncode}")
            self.answers[key] = result.returncode, result.stdout
            write_json(self.record, self.answers)
        status, output = self.answers[key]
        return status, output

    def findings(self, *arguments: str) -> list[Symptom]:
        return list(map(Symptom.of, json.loads(self.ask(*arguments, "--json")[1] or "{}").get("findings", [])))

    def symptoms(self, bug: Bug) -> list[Symptom]:
        """What wavefuzz says of the bug's own case, the most telling first."""
        return self.findings("check", *bug.arguments(), "--no-known")

    def pass_of(self, bug: Bug, symptom: Symptom) -> str | None:
        found = self.findings("bisect", *bug.arguments()) if symptom.kind in WRONG_RESULTS else []
        return found[0].pass_name if found else symptom.pass_name

    def standing(self, bug: Bug, finding: Path, release: int) -> int | None:
        if not shutil.which(f"llc-{release}"):
            return None
        status, _ = self.ask("check", str(finding), "--same-as", str(finding), "--git-bisect",
                             *bug.setting.backend(release))
        return status if status in (GOOD, BAD) else None

    def operations_differ(self, bug: Bug, wanted: Symptom, finding: Path, found: Symptom) -> str | None:
        if wanted.operations:
            lacking = wanted.operations - found.operations
        elif found.operations - {"branch"}:
            return "needs " + " ".join(sorted(found.operations))
        else:  # both are plain arithmetic, so the machine code has to tell
            code = finding / "code.s"
            lacking = frozenset(telling_instructions(self.ask("compile", *bug.arguments())[1])
                                - telling_instructions(code.read_text() if code.exists() else ""))
        return "lacks " + " ".join(sorted(lacking)) if lacking else None

    def objections(self, bug: Bug, finding: Path) -> list[str] | None:
        """Why the finding is not the bug: nothing if it is, and None if they are not even alike."""
        found, symptoms = Symptom.of(json.loads((finding / "finding.json").read_text())), self.symptoms(bug)
        wanted = next((symptom for symptom in symptoms if symptom.resembles(found)), None)
        if not wanted:
            return None
        # A campaign files the compiler's complaint about illegal code under the rule that the code breaks.
        renamed = bug.kind == "crash" and wanted is symptoms[0]
        same_kind = found.kind == bug.kind or renamed or {found.kind, bug.kind} == set(WRONG_RESULTS)
        objections = [] if same_kind else [f"its kind is {found.kind}"]
        if found.kind in (*WRONG_RESULTS, "crash", "hang") and found.pass_name != self.pass_of(bug, wanted):
            objections.append(f"its pass is {found.pass_name}")
        other_operations = self.operations_differ(bug, wanted, finding, found)
        if objections and other_operations:
            return [*objections, other_operations]
        standings = {release: self.standing(bug, finding, release) for release in bug.telling_releases()}
        objections += [f"{'bad' if standing == BAD else 'good'} on {release}"
                       for release, standing in standings.items()
                       if standing is not None and (standing == BAD) != (release in bug.bad)]
        # Many bugs share a pass, or a bare segfault. Only a rule or message and a good release do without more.
        specific = found.kind not in (*WRONG_RESULTS, "hang") and found.rule != "signal"
        if other_operations and not (specific and GOOD in standings.values()):
            objections.append(other_operations)
        return objections
