import type { ComponentChildren, JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { Standing } from "../analysis/Standing";
import { advise, continued, review } from "../analysis/study";
import { Board } from "../board/Board";
import { movesOf } from "../board/position";
import { Problem } from "../Forms";
import type { Review } from "../generated/Review";
import { useAnswer, useAttempt } from "../hooks";
import type { Step } from "./lessons";

const [THINKING_MS, PAUSE_MS] = [1000, 600];

interface Suggestion {
  /** The position that it is for. */
  game: Review;
  play: string;
  why: string | null;
}

/** The move that a step wants from the seat to move. Hints and the computer's moves both come from here. */
async function suggest(step: Step, game: Review, signal?: AbortSignal): Promise<Suggestion> {
  if (step.solution && game.turn === step.seat) return { game, play: step.solution, why: null };
  const { play, why } = await advise({ record: game.record, at: null }, THINKING_MS, false, signal);
  if (!play) throw new Error("the game is over");
  return { game, play, why };
}

/** On a phone the panel is above the board, and may have been scrolled away. */
const reveal = (verdict: HTMLElement | null) => verdict?.scrollIntoView({ block: "nearest" });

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
  const [hint, setHint] = useState<Suggestion | null>(null);
  const [remark, setRemark] = useState<string | null>(null);
  const [attempt, problem] = useAttempt(game.record);
  const { record, steps, turn, names } = game;
  const ended = turn === null || steps.length - start.steps.length >= (step.moves ?? Infinity);
  const done = ended && (step.goal?.(game) ?? String(game.winners) === String(step.seat));
  const yours = !ended && !watching && (step.seat === "both" || step.seat === turn);
  const think = useCallback(
    async (signal: AbortSignal) => {
      if (ended || yours) return null;
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const { play, why } = await suggest(step, game, signal);
      const next = await review(continued(game, game.steps.length, [play]), signal);
      await pause;
      return { next, why };
    },
    [game, ended, yours],
  );
  const { answer: reply, problem: stall, retry } = useAnswer(think);
  useEffect(() => {
    if (!reply) return;
    setGame(reply.next);
    setRemark(reply.why);
  }, [reply]);

  const play = async (text: string) => setGame(await review(continued(game, steps.length, [text])));
  const askHint = () => attempt(async () => setHint(await suggest(step, game)));
  const advice = hint?.game === game ? hint : undefined;
  const last = steps.length > start.steps.length && steps.at(-1);
  return (
    <div class="with-panel">
      <Board
        source={{ record, at: null }}
        onPlay={yours ? play : undefined}
        idle={ended || stall ? "" : "The computer is thinking…"}
        insight={step.insight}
        offered={advice}
      />
      <div class="panel lesson">
        {children}
        <Standing game={game} turn={ended ? null : turn} whole={!step.moves} />
        {step.theory && <p class="goal">{game.theory}</p>}
        <div aria-live="polite">
          {last && <p class="spoken">{`${names[last.seat]} played ${movesOf(record).at(-1)}.`}</p>}
          {ended && (
            <p ref={reveal} class={done ? "callout done" : "callout missed"}>
              <b>{turn === null ? game.status : done ? "Done." : "Not quite."}</b>
              {turn === null && <span>{game.briefing.outcome}</span>}
              {done ? step.moral : "Try again, or ask for a hint."}
            </p>
          )}
          {!ended && (
            <p class="goal">{advice ? `The hint is ${advice.play}. ${advice.why ?? ""}` : remark}</p>
          )}
        </div>
        <div class="row">
          {!ended && step.seat !== "both" && (
            <button type="button" disabled={!yours} onClick={askHint}>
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
        <Problem text={problem} onRetry={askHint} />
        <Problem text={stall} onRetry={retry} />
      </div>
    </div>
  );
}
