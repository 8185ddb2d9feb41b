#!/usr/bin/env python3
"""A starter bot for every game: it tries a few random moves and plays the one that scores best.

partita bot check 'python3 bot.py'
partita match regions --seat 'exec:python3 bot.py' --seat random
"""

import json
import random
import sys
import time
from typing import Any

Json = dict[str, Any]


def send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def guess(rules: Json, position: Json) -> str:
    """A random move, which may be illegal."""
    if rules["game"] == "give_take":
        if not position["placed"]:
            each = rules["budget"] // len(position["pebbles"])
            return "place " + " ".join(f"{cell}={each}" for cell in position["pebbles"])
        if position["named"]:
            return "take " + random.choice("+-")
        return f"line {random.randint(1, len(rules['hyperplanes']))}"
    if rules["game"] == "regions":
        word = random.choice(["point", "boundary"])
        spans = [(-1.0, 1.0)] * (rules["dimension"] + (word == "boundary"))
    else:
        word, board = "point", rules["board"]
        sides = board.get("box") or board.get("torus")
        axes = [["0", side] for side in sides] if sides else zip(*board["polygon"], strict=True)
        spans = [(min(map(number, axis)), max(map(number, axis))) for axis in axes]
    return " ".join([word, *(f"{random.uniform(low, high):.6g}" for low, high in spans)])


def number(text: str) -> float:
    """Coordinates are exact strings, such as "0.25" or "1/3"."""
    top, _, bottom = text.partition("/")
    return float(top) / float(bottom or 1)


def choose(rules: Json, seat: int, turn: Json) -> str:
    deadline = time.monotonic() + turn["ms_left"] / 2000
    leads: dict[str, float] = {}
    for _ in range(1000):
        play = guess(rules, turn["state"]["position"])
        send(type="try", play=play)
        if state := json.loads(input()).get("state"):
            leads[play] = 2 * state["scores"][seat] - sum(state["scores"])
            if len(leads) == 20 or rules["game"] == "give_take" or time.monotonic() > deadline:
                break
    return max(leads, key=leads.__getitem__, default=play)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        start = message
        random.seed(start["seed"])
        send(type="ready", name="Python starter")
    elif message["type"] == "turn":
        send(type="move", play=choose(start["rules"], start["seat"], message))
