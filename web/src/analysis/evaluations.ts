/** The engine's view of the position on the board, and then of every other, which gives each move's loss. */

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../api";
import { movesOf } from "../board/position";
import type { Advice } from "../generated/Advice";
import type { Review } from "../generated/Review";
import { advise, signed } from "./study";

const THINKING_MS = 600;
/** Losses are worked out for this many moves round the one on the board. */
const REACH = 100;

interface Evaluations {
  advice?: Advice;
  notes: (string | undefined)[];
  progress: string;
  problem: string;
  retry: () => void;
}

export function useEvaluations({ record, steps, names }: Review, at: number): Evaluations {
  // By the moves that lead to a position, so that branches share what is known.
  const [known, setKnown] = useState(new Map<string, Advice>());
  const [problem, setProblem] = useState("");
  const [tries, setTries] = useState(0);
  const moves = movesOf(record);
  const keyOf = (count: number) => moves.slice(0, count).join();
  const first = Math.max(0, at - REACH);
  const near = Array.from(
    { length: Math.min(moves.length, at + REACH) - first + 1 },
    (_, index) => first + index,
  );
  const wanted = [at, ...(names.length === 2 ? near.toReversed() : [])];
  const missing = wanted.filter((count) => !known.has(keyOf(count)));
  const [next] = missing;
  const key = next === undefined ? null : keyOf(next);
  useEffect(() => {
    setProblem("");
    if (next === undefined || key === null) return;
    const asking = new AbortController();
    advise({ record, at: next }, THINKING_MS, true, asking.signal).then(
      (advice) => setKnown((old) => new Map(old).set(key, advice)),
      (error: unknown) => asking.signal.aborted || setProblem(messageOf(error)),
    );
    return () => asking.abort();
  }, [record, next, key, tries]);

  const notes: (string | undefined)[] = [];
  for (const index of near) {
    const [before, after] = [known.get(keyOf(index)), known.get(keyOf(index + 1))];
    if (!steps[index] || before?.lead == null || after?.lead == null || before.play === moves[index])
      continue;
    const change = (after.lead - before.lead) * (steps[index].seat === 0 ? 1 : -1);
    // A seeming gain is only the search seeing further from the later position.
    if (change < -1e-3 * Math.abs(before.lead) - 1e-9) notes[index] = signed(change);
  }
  const progress = missing.length
    ? `Weighing the moves: ${missing.length} to go.`
    : "Beside a move is the lead that it lost.";
  return {
    advice: known.get(keyOf(at)),
    notes,
    progress: names.length === 2 && moves.length ? progress : "",
    problem,
    retry: () => setTries(tries + 1),
  };
}
