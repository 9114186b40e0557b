"""Print the commits since the last tag, grouped by their conventional prefix."""

import subprocess
from collections import defaultdict


def git(*args: str) -> str:
    return subprocess.run(["git", *args], capture_output=True, text=True, check=False).stdout.strip()


def main() -> None:
    tag = git("describe", "--tags", "--abbrev=0")
    groups: dict[str, list[str]] = defaultdict(list)
    for subject in git("log", "--format=%s", f"{tag}..HEAD" if tag else "HEAD").splitlines():
        kind, colon, rest = subject.partition(": ")
        groups[kind if colon else "other"].append(rest or subject)
    for kind, subjects in sorted(groups.items()):
        print(kind, *(f"  {subject}" for subject in subjects), sep="\n")


if __name__ == "__main__":
    main()
