import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { MapProgress } from "../generated/MapProgress";
import { useTicks } from "../hooks";

const POLL_MS = 300;

/** How a search stands, from its first poll on. One that ends sooner shows nothing. */
function useProgress(ticket: number): MapProgress | null {
  const [progress, setProgress] = useState<MapProgress | null>(null);
  useEffect(() => {
    const polling = new AbortController();
    const poll = async () => {
      // A failure is reported by the request for the answer.
      const now = await api<MapProgress | null>(`sites/progress/${ticket}`, undefined, polling.signal).catch(
        () => null,
      );
      if (polling.signal.aborted) return;
      if (now) setProgress(now);
      timer = setTimeout(poll, POLL_MS);
    };
    let timer = setTimeout(poll, POLL_MS);
    return () => {
      polling.abort();
      clearTimeout(timer);
    };
  }, [ticket]);
  return progress;
}

/** The progress of one search, and its Stop button. */
export function SearchStatus({ ticket, canStop }: { ticket: number; canStop: boolean }): JSX.Element | null {
  const [progress, seconds] = [useProgress(ticket), useTicks(1000)];
  const [isStopping, setStopping] = useState(false);
  const stop = async () => {
    setStopping(true);
    setStopping(await api<boolean>(`sites/stop/${ticket}`, {}).catch(() => false));
  };
  if (!progress) return null;
  return (
    <section class="map-status" aria-label="Progress">
      <p>
        <span>{isStopping ? "Stopping…" : progress.text}</span>
        <span class="map-small">{seconds} s</span>
      </p>
      {/* A bar without a value is another element, since a value cannot be taken back. */}
      {progress.done === null ? (
        <progress key="open" aria-label="Working" />
      ) : (
        <progress key="known" aria-label="Working" value={progress.done} />
      )}
      {canStop && (
        <button type="button" disabled={isStopping} onClick={stop} title="Stop, and show the best so far">
          Stop
        </button>
      )}
    </section>
  );
}
