import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Standing } from "../analysis/Standing";
import { advise, continued, review } from "../analysis/study";
import { Board } from "../board/Board";
import { Problem } from "../Forms";
import { movesOf } from "../game/MoveList";
import type { Advice } from "../generated/Advice";
import type { Review } from "../generated/Review";
import { useAttempt } from "../hooks";
import type { Step } from "./lessons";

const [THINKING_MS, PAUSE_MS] = [1000, 600];

interface Props {
  step: Step;
  start: Review;
  /** What heads the panel. */
  children: ComponentChildren;
  /** What ends it, given whether the step is done. */
  onward: (done: boolean) => ComponentChildren;
  onRetry: () => void;
}

/** A position played against the engine, until its goal is met or missed. */
export function Exercise({ step, start, children, onward, onRetry }: Props): JSX.Element {
  const [game, setGame] = useState(start);
  const [watching, setWatching] = useState(false);
  const [hint, setHint] = useState<{ game: Review; advice: Advice } | null>(null);
  const [remark, setRemark] = useState<string | null>(null);
  const [attempt, problem] = useAttempt();
  const { record, steps, turn, names } = game;
  const ended = turn === null || steps.length - start.steps.length >= (step.moves ?? Infinity);
  const done = ended && (step.goal?.(game) ?? String(game.winners) === String(step.seat));
  const yours = !ended && !watching && (step.seat === "both" || step.seat === turn);
  useEffect(() => {
    if (ended || yours) return;
    const thinking = new AbortController();
    const move = async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const { play, why } = await advise(
        { record: game.record, at: null },
        THINKING_MS,
        false,
        thinking.signal,
      );
      const next = await review(continued(game, game.steps.length, play ? [play] : []));
      await pause;
      if (thinking.signal.aborted) return;
      setGame(next);
      setRemark(why);
    };
    attempt(() => move().catch((error: unknown) => (thinking.signal.aborted ? null : Promise.reject(error))));
    return () => thinking.abort();
  }, [game, ended, yours, attempt]);

  const play = async (text: string) => setGame(await review(continued(game, steps.length, [text])));
  const askHint = async () =>
    setHint({ game, advice: await advise({ record, at: null }, THINKING_MS, false) });
  const advice = hint?.game === game ? hint.advice : null;
  const last = steps.length > start.steps.length && steps.at(-1);
  return (
    <div class="with-panel">
      <Board
        source={{ record, at: null }}
        onPlay={yours ? play : undefined}
        idle={ended ? "" : "The computer is thinking…"}
        insight={step.insight}
        offered={advice?.play ?? undefined}
      />
      <div class="panel lesson">
        {children}
        <Standing names={names} scores={game.scores} turn={ended ? null : turn} />
        {step.theory && <p class="goal">{game.theory}</p>}
        <div aria-live="polite">
          {last && <p class="spoken">{`${names[last.seat]} played ${movesOf(record).at(-1)}.`}</p>}
          {ended && (
            <p class={done ? "callout done" : "callout missed"}>
              <b>{turn === null ? game.status : done ? "Done." : "Not quite."}</b>
              {done ? step.moral : "Try again, or ask for a hint."}
            </p>
          )}
          {!ended && (
            <p class="goal">
              {advice ? `The hint is on the board: press Play. ${advice.why ?? ""}` : remark}
            </p>
          )}
        </div>
        <div class="row">
          {!ended && step.seat !== "both" && (
            <button type="button" disabled={!yours} onClick={() => attempt(askHint)}>
              Hint
            </button>
          )}
          {!ended && step.seat !== "both" && (
            <button type="button" aria-pressed={watching} onClick={() => setWatching(!watching)}>
              Watch
            </button>
          )}
          <button type="button" class={ended && !done ? "primary" : ""} onClick={onRetry}>
            Try again
          </button>
          {onward(done)}
        </div>
        <Problem text={problem} />
      </div>
    </div>
  );
}
