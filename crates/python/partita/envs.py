"""The games as PettingZoo environments, for reinforcement learning."""

import copy
from typing import Any

from ._data import Data, Error
from ._game import Game

try:
    import numpy as np
    from gymnasium.spaces import Space
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("partita.envs needs PettingZoo: install partita[envs]") from error

from ._encodings import encoding_of

__all__ = ["env"]

_DEALS = 100


def env(rules: Data = "regions", *, render_mode: str | None = None, **changes: Any) -> AECEnv[str, Any, Any]:
    """An environment for the rules that `partita.Game` takes. `unwrapped.game` is the game so far."""
    wrapped: AECEnv[str, Any, Any] = OrderEnforcingWrapper(_Environment(Game(rules, **changes), render_mode))
    return wrapped


class _Environment(AECEnv[str, Any, Any]):  # type: ignore[misc, unused-ignore]
    """The only reward comes at the end: 1 for a win, 0 for a shared win, and -1 for the rest."""

    metadata = {"name": "partita_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, game: Game, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise Error('`render_mode` is "ansi", "human" or None')
        self.game, self.render_mode = game, render_mode
        self._rules, self._encoding = game.record["rules"], encoding_of(game)
        self._random = np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.scores))]
        # Each agent's spaces are seeded apart.
        self.observation_spaces = {
            a: copy.deepcopy(self._encoding.observations) for a in self.possible_agents
        }
        self.action_spaces = {agent: copy.deepcopy(self._encoding.actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        deals = (Game(self._rules, seed=int(self._random.integers(2**63))) for _ in range(_DEALS))
        game = next((game for game in deals if not game.over), None)
        if game is None:
            raise Error("under these rules the game is over before anybody moves", "impossible")
        self.game, self._encoding = game, encoding_of(game)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[game.turn or 0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, str]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Any:
        return self._encoding.observe(self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        try:
            self._encoding.act(action)
        except Error as error:
            self.infos[agent]["illegal"] = str(error)
            self.game = Game.replay(
                {**self.game.record, "end": {"reason": "forfeit", "seat": self.game.turn}}
            )
            self._encoding.game = self.game
        if (turn := self.game.turn) is not None:
            self.agent_selection = self.agents[turn]
        else:
            winners = [self.agents[seat] for seat in self.game.winners]
            self.rewards = {a: float(len(winners) == 1) if a in winners else -1.0 for a in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        text = f"{self.game!r}\n{self.game.state['position']}"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing to release."""
