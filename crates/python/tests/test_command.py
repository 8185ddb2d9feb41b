"""The `partita` command that the package installs, and that Python has each of its questions."""

import inspect
import re
import signal
import subprocess
import sys
import typing
from functools import reduce
from pathlib import Path

import partita

COMMAND = [sys.executable, "-m", "partita"]
ROOT = Path(__file__).parents[3]

# These run a server or a terminal, or print a fixed text.
NOT_QUESTIONS = {
    "serve",
    "backup",
    "restore",
    "bot",
    "schema",
    "completions",
    "man",
    "examples",
    "licenses",
    "presets",
}
# These two are the class `Game`.
GAMES = {"play", "replay"}
RENAMED = {"for": "for_owner", "seat": "seats"}
# `Answer.save` does the one, and the other is for a terminal.
NOT_KEYWORDS = {"out", "trace"}


def commands(*words):
    """Each command that has none below it, with its own flags."""
    text = subprocess.check_output([*COMMAND, *words, "--help"], encoding="utf-8")
    own = re.sub(r"(?ms)^Options of every command:.*?(?=^\S|\Z)", "", text).split("\nExample")[0]
    if listed := re.search(r"(?s)Commands:\n(.*?)\n\n", own):
        for name in set(re.findall(r"(?m)^  (\S+)", listed[1])) - NOT_QUESTIONS - GAMES - {"help"}:
            yield from commands(*words, name)
    else:
        yield words, set(re.findall(r"(?m)^ {6}--([a-z-]+)", own))


def keywords(function):
    names = set(inspect.signature(function).parameters)
    if "options" in names:
        [options] = typing.get_args(typing.get_type_hints(function)["options"])
        names |= set(options.__annotations__)
    return names


def test_python_has_every_question_with_its_flags():
    questions, missing = dict(commands()), []
    for words, flags in questions.items():
        function = reduce(getattr, (word.replace("-", "_") for word in words), partita)
        wanted = {RENAMED.get(flag, flag.replace("-", "_")) for flag in flags - NOT_KEYWORDS} | {"time"}
        missing += (f"{' '.join(words)}: {name}" for name in wanted - keywords(function))
    assert not missing
    assert "at-least" in questions["give-take", "census"]
    for module in "arrangement", "give-take", "sites", "voronoi":
        offered = {name.replace("_", "-") for name in getattr(partita, module.replace("-", "_")).__all__}
        assert offered == {words[1] for words in questions if words[0] == module}


def test_the_command_answers_on_streets_runs_a_bot_and_serves_a_game(tmp_path):
    program = tmp_path / "partita"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m partita "$@"\n')
    program.chmod(0o755)
    assert subprocess.check_output([sys.executable, ROOT / "scripts/smoke.py", program]).count(b": ok") == 3


def test_the_command_has_the_exit_codes_of_the_program():
    done = subprocess.run([*COMMAND, "replay", "-", "--json"], input=b"{", capture_output=True)
    assert done.returncode == 2 and done.stdout.startswith(b'{"error"') and not done.stderr


def test_ctrl_c_ends_the_command_while_it_waits_for_input():
    def as_a_shell_does():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "preexec_fn": as_a_shell_does}
    with subprocess.Popen([*COMMAND, "play", "regions"], **pipes) as game:
        game.stderr.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == -signal.SIGINT and b"Traceback" not in game.stderr.read()
