from typing import Any

import numpy as np
import partita
import pytest
from partita.envs import env
from pettingzoo.test import api_test, seed_test

RULES: list[Any] = [
    "regions",
    {"game": "regions", "players": 3, "dimension": 3, "moves_each": 3},
    "voronoi",
    "voronoi-alternate",
    {"game": "voronoi", "board": {"polygon": [[1, 1], [3, 1], [3, 2], [1, 2]]}, "points": [3, 1]},
    "give-take",
    "give-take-budget",
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoo_accepts_it(rules: Any) -> None:
    api_test(env(rules), num_cycles=50)
    seed_test(lambda: env(rules), num_cycles=50)


@pytest.mark.parametrize("rules", RULES)
def test_sampled_actions_are_legal_and_the_winner_is_rewarded(rules: Any) -> None:
    table: Any = env(rules)
    table.reset(seed=1)
    rewards = {}
    for step, agent in enumerate(table.agent_iter()):
        seen, rewards[agent], done, _, info = table.last()
        assert not info
        space = table.action_space(agent)
        space.seed(step)
        table.step(None if done else space.sample(seen["action_mask"] if isinstance(seen, dict) else None))
    winners = table.unwrapped.game.winners
    assert [int(agent[-1]) for agent in sorted(rewards) if rewards[agent] >= 0] == winners


def test_each_agent_sees_its_own_points_first() -> None:
    table = env("voronoi", board={"box": [4, 2]}, points=[1, 1])
    table.reset()
    table.step(np.array([0.25, 0.5]))
    assert table.observe("player_0").tolist() == [[[1, 0.25, 0.5]], [[0, 0, 0]]]
    assert table.observe("player_1").tolist() == [[[0, 0, 0]], [[1, 0.25, 0.5]]]


def test_an_illegal_move_loses_and_a_malformed_one_raises() -> None:
    table = env("voronoi", min_distance=0.2, order="alternate")
    table.reset()
    with pytest.raises(ValueError, match="finite"):
        table.step([np.nan, 0])
    table.step([0.5, 0.5])
    table.step([0.5, 0.5])
    assert table.rewards == {"player_0": 1, "player_1": -1} and "illegal" in table.infos["player_1"]
    with pytest.raises(partita.Error, match="clock"):
        env("regions", move_seconds=1)
