"""What a GM is asked on a terminal."""

import sys

import typer

from tenagain_rules.rulesets import PRESETS, RULESETS


def on_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask_ruleset() -> str:
    titles = {**RULESETS, **PRESETS}
    by_number = {str(number): name for number, name in enumerate(titles, 1)}
    print("Which game do you play?")
    for number, name in by_number.items():
        print(f"  {number}. {titles[name]} ({name})")
    while True:
        answer = str(typer.prompt("Type its number", default="1")).strip(" .").casefold()
        if (name := by_number.get(answer, answer)) in titles:
            return name
        print(f"That is not on the list. Type a number from 1 to {len(titles)}.")


def ask_sample() -> bool:
    return typer.confirm("Add a few sample characters to try it with?", default=True)
