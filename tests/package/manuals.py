"""The man pages and the completions agree with --help."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from programs import TOOLS

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = sorted(page.stem for page in (ROOT / "man").glob("*.1"))

BASH = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_autoconv "$1"; printf '%s\\n' "${COMPREPLY[@]}" """
# Stands in for zsh's line editor.
ZSH = """setopt extendedglob; compset() { false }; _files() { }
compadd() { if [[ $1 == -a ]]; then print -rl -- ${(P)2}; else print -rl -- $@; fi }
words=("$@") CURRENT=$# PREFIX=$@[-1]; complete() { source $ZSH_ARGZERO }; complete"""


def output(*command: str | Path) -> str:
    environment = {**os.environ, "PATH": f"{TOOLS}:{os.environ['PATH']}"}
    return subprocess.check_output(command, text=True, env=environment)


def options_of(*command: str) -> set[str]:
    starts = re.findall(r"(?m)^ {1,10}((?:-[\w?-]+(?:\{\w*\})?,? *)+)", output(*command, "--help"))
    return set(re.findall(r"-[\w?-]+", " ".join(starts)))


def commands_of(program: str) -> list[str]:
    return re.findall(
        r"(?m)^  ([a-z-]+)  ", output(program, "--help").lower().partition("subcommands:")[2]
    )


def invocations(program: str) -> list[tuple[str, ...]]:
    return [(program,), *((program, command) for command in commands_of(program))]


class Manuals(unittest.TestCase):
    def test_pages_are_well_formed(self) -> None:
        self.assertEqual(output("mandoc", "-Tlint", *(ROOT / "man").iterdir()), "")

    def test_every_program_has_a_page_with_exactly_its_options(self) -> None:
        built = {path.name for path in TOOLS.glob("autoconv*") if path.is_file()}
        self.assertEqual(
            built - {"autoconv-screen", "autoconv-tables", "autoconv-train"}, set(PROGRAMS)
        )
        for program in PROGRAMS:
            page = re.sub(".\b", "", output("mandoc", "-Tascii", ROOT / f"man/{program}.1"))
            offered = set().union(*(options_of(*words) for words in invocations(program)))
            for option in offered - {"-?"}:
                self.assertRegex(page, rf"(?<![\w-]){re.escape(option)}\b", program)
            described = re.findall(r"(?m)^ +(?:-., )*(--[a-z-]+)", page)
            self.assertLessEqual(set(described), offered | {"--usage"}, program)

    def test_every_c_function_is_described(self) -> None:
        header = (ROOT / "include/autoconv/autoconv.h").read_text()
        page = (ROOT / "man/autoconv.3").read_text()
        self.assertEqual(
            set(re.findall(r"(autoconv_\w+)\(", header)),
            set(re.findall(r"\.Nm (autoconv_\w+)", page)),
        )

    def test_completions(self) -> None:
        for shell in (
            ("bash", "-c", BASH, ROOT / "completions/autoconv.bash"),
            ("zsh", "-fc", ZSH, ROOT / "completions/_autoconv"),
        ):
            for program in PROGRAMS:
                self.assertEqual(output(*shell, program, "").split(), commands_of(program))
                for words in invocations(program):
                    long = {option for option in options_of(*words) if option.startswith("--")}
                    self.assertEqual(set(output(*shell, *words, "--").split()), long, shell[0])
            self.assertIn("GB18030", output(*shell, "autoconv", "-f", "GB").split())


if __name__ == "__main__":
    unittest.main()
