"""The known bugs of a folder, and the compiler and target that each needs."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

# wavefuzz takes these itself. Any other flag is the compiler's.
TARGET_FLAG = re.compile(r"-O[0-3]$|--?global-isel(=\w+)?$|--?mattr=|--?mtriple=|--opt$")


class BadInput(Exception):
    pass


@dataclass(frozen=True)
class Setting:
    """What a campaign is told: nothing about the bugs but where they are."""

    release: int
    chips: tuple[str, ...]
    flags: tuple[str, ...]

    @property
    def name(self) -> str:
        return re.sub(r"[^\w.,=+-]", "_", f"llvm{self.release}-{','.join(self.chips)}{''.join(self.flags)}")

    def backend(self, release: int) -> list[str]:
        own = [flag for flag in self.flags if not TARGET_FLAG.match(flag)]
        return ["--backend", " ".join([f"llvm-{release}", *own])]

    def target(self, chips: tuple[str, ...]) -> list[str]:
        return [f"-mcpu={','.join(chips)}", *filter(TARGET_FLAG.match, self.flags)]


@dataclass(frozen=True)
class Bug:
    name: str
    case: Path
    kind: str
    setting: Setting
    triple: str
    bad: frozenset[int]
    good: frozenset[int]
    good_release: int | None

    def arguments(self) -> list[str]:
        """Those that make a command show the bug."""
        setting = self.setting
        return [str(self.case), *setting.backend(setting.release), f"-mtriple={self.triple}",
                *setting.target(setting.chips[:1])]

    def telling_releases(self) -> list[int]:
        """The good release, and those on either side of each change between good and bad."""
        listed = sorted(self.bad | self.good)
        edges = {release for pair in zip(listed, listed[1:]) for release in pair
                 if (pair[0] in self.bad) != (pair[1] in self.bad)}
        return sorted((edges | {self.good_release or self.setting.release}) - {self.setting.release})


def words(value: str | list[str], separators: str) -> list[str]:
    return re.findall(f"[^{separators}]+", value if isinstance(value, str) else " ".join(value))


def read_bug(folder: Path) -> Bug:
    record = json.loads((folder / "case.json").read_text())
    flags = words(record.get("flags") or [], " ")
    if not any(re.fullmatch("-O[0-3]", flag) for flag in flags):
        flags.append("-O2")  # llc's default
    release = int(record.get("bad_release") or max(record["bad"]))
    good = frozenset(record.get("good") or [])
    good_release = record.get("good_release") or max(good, default=None)
    return Bug(folder.name, folder / "case.ll", record["kind"],
               Setting(release, tuple(words(record["mcpu"], ", ")), tuple(sorted(flags))),
               record.get("triple") or "amdgcn--", frozenset(record.get("bad") or []) | {release},
               good | {good_release} if good_release else good, good_release)


def read_bugs(folder: Path, names: list[str]) -> list[Bug]:
    """Those named, or all."""
    bugs = []
    for name in names or sorted(path.parent.name for path in folder.glob("*/case.json")):
        try:
            bugs.append(read_bug(folder / name))
        except KeyError as key:
            raise BadInput(f"{folder / name}/case.json lacks {key}") from key
        except (ValueError, TypeError, AttributeError) as cause:
            raise BadInput(f"{folder / name}/case.json: {cause}") from cause
    if not bugs:
        raise BadInput(f"{folder} has no NAME/case.json")
    return bugs
