/** Hooks for work that takes a while and may fail. */

import { useCallback, useEffect, useState } from "preact/hooks";
import { messageOf } from "./api";

/** The answer of a memoised request. The last answer stays until the next, and a stale one is dropped. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T>): { answer?: T; problem?: string } {
  const [state, setState] = useState<{ answer?: T; problem?: string }>({});
  useEffect(() => {
    const asking = new AbortController();
    const wanted = () => !asking.signal.aborted;
    ask(asking.signal).then(
      (answer) => wanted() && setState({ answer }),
      (error: unknown) => wanted() && setState(({ answer }) => ({ answer, problem: messageOf(error) })),
    );
    return () => asking.abort();
  }, [ask]);
  return state;
}

export type Attempt = (work: () => Promise<unknown>) => void;

/** Runs what a person asked for, and keeps the reason if it failed. */
export function useAttempt(): [Attempt, string] {
  const [problem, setProblem] = useState("");
  const attempt = useCallback<Attempt>((work) => {
    setProblem("");
    work().catch((error: unknown) => setProblem(messageOf(error)));
  }, []);
  return [attempt, problem];
}

/** A count that rises every `ms`, while that is given. */
export function useTicks(ms: number | null): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = ms === null ? undefined : setInterval(() => setTicks((count) => count + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return ticks;
}
