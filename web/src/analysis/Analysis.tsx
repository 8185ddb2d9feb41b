import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Problem } from "../Forms";
import { MoveList, movesOf } from "../game/MoveList";
import { ScoreChart } from "../game/ScoreChart";
import { analysisLink } from "../games";
import type { Review } from "../generated/Review";
import { useAttempt } from "../hooks";
import { Exports } from "./Exports";
import { useEvaluations } from "./evaluations";
import { Opinion } from "./Opinion";
import { Standing } from "./Standing";
import { continued, review } from "./study";

const INSIGHTS = {
  voronoi: { insight: "heat", title: "Heat map" },
  give_take: { insight: "verdict", title: "Who wins, and why" },
} as const;

/** The game itself, or a departure from it after `from` moves. */
interface Branch {
  game: Review;
  from: number;
}

export function Analysis({ game: main, start }: { game: Review; start: number | null }): JSX.Element {
  const [branches, setBranches] = useState<Branch[]>([{ game: main, from: 0 }]);
  const [place, setPlace] = useState({ branch: 0, at: start ?? main.steps.length });
  const [insightful, setInsightful] = useState(false);
  const [attempt, problem] = useAttempt();
  const game = branches[place.branch]?.game ?? main;
  const { record, steps, names } = game;
  const moves = movesOf(record);
  const at = Math.max(0, Math.min(moves.length, Math.floor(place.at) || 0));
  const turn = steps[at]?.seat ?? game.turn;
  const { advice, notes, progress, problem: failure } = useEvaluations(game, at);
  const look = (to: number) => setPlace({ ...place, at: to });
  useEffect(() => {
    // Browsers limit how often an address may change.
    const timer = setTimeout(() => history.replaceState(null, "", analysisLink(record, at)), 300);
    return () => clearTimeout(timer);
  }, [record, at]);
  useLayoutEffect(() => {
    const step = ({ key, target, defaultPrevented }: KeyboardEvent) => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1 }[key];
      const taken = defaultPrevented || (target as Element).closest("input, select, textarea, canvas");
      if (to !== undefined && !taken) look(to);
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });

  /** Plays on from here. The end of a branch grows, and anywhere else a new one starts. */
  const play = async (plays: string[]) => {
    if (plays.every((text, index) => text === moves[at + index])) return look(at + plays.length);
    const next = await review(continued(game, at, plays));
    const grown = place.branch > 0 && at === moves.length ? branches[place.branch] : undefined;
    const branch = grown ? place.branch : branches.length;
    setBranches(branches.toSpliced(branch, 1, { game: next, from: grown?.from ?? at }));
    setPlace({ branch, at: at + plays.length });
  };
  const offered = INSIGHTS[game.game as keyof typeof INSIGHTS];
  const jumps: [string, string, number][] = [
    ["First position", "«", 0],
    ["Back", "‹", at - 1],
    ["Forward", "›", at + 1],
    ["Last position", "»", moves.length],
  ];
  return (
    <div class="with-panel">
      <Board
        source={{ record, at }}
        onPlay={turn === null ? undefined : (text) => play([text])}
        idle={game.status}
        insight={insightful ? offered?.insight : undefined}
      />
      <div class="panel">
        <h1>Analysis</h1>
        <Standing
          names={names}
          scores={at === moves.length ? game.scores : steps[at - 1]?.scores}
          turn={turn}
        />
        <div class="row">
          {jumps.map(([name, sign, to]) => (
            <button key={name} type="button" aria-label={name} title={name} onClick={() => look(to)}>
              {sign}
            </button>
          ))}
          {offered && (
            <button type="button" aria-pressed={insightful} onClick={() => setInsightful(!insightful)}>
              {offered.title}
            </button>
          )}
        </div>
        {turn !== null && (
          <Opinion advice={advice} names={names} turn={turn} onPlay={(plays) => attempt(() => play(plays))} />
        )}
        <Problem text={problem || failure} />
        {branches.length > 1 && (
          <label class="field">
            Line
            <select
              value={place.branch}
              onChange={(event) => setPlace({ branch: Number(event.currentTarget.value), at })}
            >
              {branches.map(({ from }, index) => (
                <option key={index} value={index}>
                  {index ? `Branch ${index}, from move ${from + 1}` : "The game"}
                </option>
              ))}
            </select>
          </label>
        )}
        <p class="goal">{progress}</p>
        <MoveList moves={moves} seats={steps.map((step) => step.seat)} at={at} onLook={look} notes={notes} />
        <ScoreChart steps={steps} names={names} at={at} />
        <Exports
          record={at === moves.length ? record : continued(game, at, [])}
          whole={record}
          game={game.game}
        />
      </div>
    </div>
  );
}
