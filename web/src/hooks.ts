/** Hooks for work that takes a while and may fail. */

import { useCallback, useEffect, useState } from "preact/hooks";
import { messageOf } from "./api";
import { newestOnly } from "./scene/newest";

export interface Answered<T> {
  answer?: T;
  problem?: string;
  /** Asks the same again. */
  retry: () => void;
}

/** The answer of a memoised request. The last answer stays until the next, and a stale one is dropped. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T>): Answered<T> {
  const [state, setState] = useState<{ answer?: T; problem?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const asking = new AbortController();
    const wanted = () => !asking.signal.aborted;
    ask(asking.signal).then(
      (answer) => wanted() && setState({ answer }),
      (error: unknown) => wanted() && setState(({ answer }) => ({ answer, problem: messageOf(error) })),
    );
    return () => asking.abort();
  }, [ask, tries]);
  const retry = () => {
    setState(({ answer }) => ({ answer }));
    setTries(tries + 1);
  };
  return { ...state, retry };
}

/**
 * The same for a question that may change faster than answers come, where dropping each stale one would
 * leave none. One request is on its way at a time, and after a failure the last answer stays.
 */
export function useRunningAnswer<T>(ask: (signal: AbortSignal) => Promise<T>): T | undefined {
  const [answer, setAnswer] = useState<T>();
  const [{ run, asking }] = useState(() => ({ run: newestOnly(), asking: new AbortController() }));
  useEffect(() => () => asking.abort(), [asking]);
  useEffect(() => run(() => ask(asking.signal).then(setAnswer, () => {})), [ask, run, asking]);
  return answer;
}

export type Attempt = (work: () => Promise<unknown>) => void;

/**
 * Runs what a person asked for. Also gives the reason if it failed, for as long as it is `about` the same,
 * and whether any is under way.
 */
export function useAttempt(about?: string | number): [Attempt, string, boolean] {
  const [failure, setFailure] = useState({ about, problem: "" });
  const [running, setRunning] = useState(0);
  const attempt = useCallback<Attempt>(
    (work) => {
      setFailure({ about, problem: "" });
      setRunning((count) => count + 1);
      work()
        .catch((error: unknown) => setFailure({ about, problem: messageOf(error) }))
        .finally(() => setRunning((count) => count - 1));
    },
    [about],
  );
  return [attempt, failure.about === about ? failure.problem : "", running > 0];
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
