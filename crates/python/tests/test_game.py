import copy
import json
import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import partita
import pytest
from conftest import command


@pytest.mark.parametrize("preset", ["regions", "voronoi-alternate", "give-take-budget"])
def test_a_game_is_judged_as_the_command_judges_it(preset: str, tmp_path: Path) -> None:
    game = partita.Game(preset, seed=3)
    while not game.over:
        assert pickle.loads(pickle.dumps(game)).state == game.state
        game.play(game.choose("random", seed=1)["play"])
    game.save(tmp_path / "game.json")
    assert command(f"replay {tmp_path}/game.json").items() >= game.state.items()
    assert partita.Game.replay(tmp_path / "game.json") == game
    assert game.winners and (game._repr_svg_() or "").startswith("<svg")


def test_copies_go_their_own_way() -> None:
    game = partita.Game("voronoi")
    for other in game.copy(), copy.copy(game), copy.deepcopy(game):
        other.play("point 0.5 0.5")
        assert other != game and game.record["moves"] == []


def test_numbers_stay_exact() -> None:
    game = partita.Game("voronoi", board={"box": np.array([1, 1])}, points=[2, 1])
    assert game.play("point", 0.1, Fraction(1, 3)) == "point 0.1 1/3"
    assert game.play("point", *np.array([0.3, 1])) == "point 0.3 1"


def test_an_illegal_move_changes_nothing_unless_it_is_nudged() -> None:
    game = partita.Game("voronoi")
    game.play("point 0.5 0.5")
    with pytest.raises(partita.Error) as caught:
        game.play("point 0.5 0.5")
    assert pickle.loads(pickle.dumps(caught.value)).kind == "occupied" and game.state["played"] == 1
    near = game.play("point 0.5 0.5", nudge=1e-6).split()[1:]
    assert 0 < max(abs(float(x) - 0.5) for x in near) < 1e-6


def test_errors_say_what_is_wrong() -> None:
    with pytest.raises(partita.Error, match="did you mean `regions`"):
        partita.Game("regoins")
    with pytest.raises(partita.Error, match="did you mean `dimension`"):
        partita.Game("regions", dimention=3)
    with pytest.raises(partita.Error, match="finite"):
        partita.Game("regions", min_gap=float("nan"))
    with pytest.raises(partita.Error, match="`time`"):
        partita.Game().choose(time=-1)
    with pytest.raises(partita.Error) as caught:
        partita.Game.replay({"partita": 1, "rules": {"game": "regions"}, "moves": ["point 0 0"] * 2})
    assert caught.value.move == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_may_have_a_byte_order_mark(encoding: str, tmp_path: Path) -> None:
    rules = json.dumps(partita.presets()["voronoi"], indent=1)
    (tmp_path / "rules.json").write_text(rules, encoding, newline="\r\n")
    assert partita.Game(tmp_path / "rules.json") == partita.Game("voronoi")
