import multiprocessing
import pickle
import re
import signal
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import partita
import pytest
from conftest import ROOT, command
from partita import arrangement, give_take, voronoi

LINES, TWO, TREE = (
    f"examples/{name}" for name in ["give-take/five-lines.txt", "voronoi/two.json", "give-take/tree.json"]
)
COMMANDS: dict[str, Callable[[], partita.Answer]] = {
    f"arrangement count {LINES}": lambda: arrangement.count(LINES),
    f"arrangement cells {LINES}": lambda: arrangement.cells(LINES),
    "arrangement formula --dimension 30 --boundaries 900": lambda: arrangement.formula(30, 900),
    "arrangement make random --count 4 --seed 3": lambda: arrangement.make("random", 4, seed=3),
    f"voronoi score {TWO}": lambda: voronoi.score(TWO),
    f"voronoi best {TWO}": lambda: voronoi.best(TWO),
    f"voronoi reply {TWO}": lambda: voronoi.reply(TWO),
    "voronoi winner --points 3 --box 2,1": lambda: voronoi.winner(3, (2, 1)),
    "voronoi open --points 2 --box 5,1": lambda: voronoi.open(2, (5, 1)),
    f"give-take pebbles {LINES}": lambda: give_take.pebbles(LINES),
    f"give-take solve {TREE}": lambda: give_take.solve(TREE),
    "give-take census --lines 5": lambda: give_take.census(5),
    "match regions --seat random --seat random --games 4": lambda: partita.match(
        "regions", ["random"] * 2, games=4
    ),
}


@pytest.mark.parametrize("line", COMMANDS)
def test_a_function_answers_as_its_command_does(line: str) -> None:
    answer = COMMANDS[line]()
    assert {"seed": 0, **answer} == {"seed": 0, **command(line)}
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert (answer._repr_svg_() is None) == ("formula" in line or "winner" in line)


def test_research_functions_answer_as_their_commands_do(tmp_path: Path) -> None:
    assert give_take.hunt(4, trials=2) == command("give-take hunt --lines 4 --trials 2")
    formula = tmp_path / "one.cnf"
    formula.write_text("p cnf 2 1\n1 2 0\n")
    assert voronoi.from_sat(formula, assign="01") == command(f"voronoi from-sat {formula} --assign 01")
    with pytest.raises(partita.Error, match="assign="):
        voronoi.from_sat(formula, assign="0")


def test_answers_feed_other_solvers(tmp_path: Path) -> None:
    solution = give_take.solve(give_take.pebbles(np.array([[1, 0, 0], [0, 1, 0], [1, 1, 1]])))
    assert solution["winner"] == "alice" and partita.verify(solution)["valid"]
    with pytest.raises(partita.Error):
        partita.verify({**solution, "winner": "bob"})
    solution.save(tmp_path / "won.png")
    assert (tmp_path / "won.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(partita.Error, match="cannot be saved"):
        solution.save(tmp_path / "won.csv")
    assert voronoi.score(partita.Game.replay("examples/voronoi.json"))["areas"][1] > 0
    assert arrangement.formula(20_000, 20_000)["regions"] == 2**20_000


@pytest.fixture
def ctrl_c_raises() -> Iterator[None]:
    """A process that was started in the background ignores SIGINT."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("ctrl_c_raises")
@pytest.mark.parametrize(
    "endless", [lambda: give_take.census(11), lambda: partita.match("regions", ["random"] * 2, games=10**6)]
)
def test_long_calls_let_other_threads_run_and_obey_ctrl_c(endless: Callable[[], object]) -> None:
    # The timer's thread can only raise the signal if the GIL is free.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    assert give_take.census(5)["diagrams"] == 62


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_use_threads() -> None:
    want = give_take.census(6)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(give_take.census, [6]).get(60) == want


@pytest.mark.parametrize("page", ["python.md", "environments.md"])
def test_the_manual_runs(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    assert len(blocks) > 3
    exec("".join(blocks), {})


def test_long_runs_are_sharded_resumed_and_merged(tmp_path) -> None:
    census, hunt = partita.give_take.census, partita.give_take.hunt
    assert census(merge=[census(6, shard=f"{index}/2") for index in (2, 1)]) == census(6)
    census(9, time=1e-6).save(tmp_path / "stopped.json")
    assert census(resume=tmp_path / "stopped.json")["max"] == 209
    assert census(6, search=True)["witnesses"]["max"]["f"] == 76
    assert hunt(merge=[hunt(4, trials=4, seed=3, shard=f"{index}/2") for index in (1, 2)]) == hunt(
        4, trials=4, seed=3
    )
    with pytest.raises(partita.Error, match="give `lines`"):
        census()
    with pytest.raises(partita.Error, match="`merge` cannot be used with `lines`"):
        hunt(4, merge=[])
