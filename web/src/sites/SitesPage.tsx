import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Fault } from "./Name";
import { type Session, useSession } from "./session";
import { Welcome } from "./Welcome";
import { Workbench } from "./Workbench";
import "../board/board.css";
import "./sites.css";
import "./fields.css";
import "./map.css";
import "./report.css";

/** Whether files are being dragged over the window. Dropping them anywhere hands them over. */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const drag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, drag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles]);
  return over;
}

/** Says that files are being read, and then why any was refused. */
function Banner({ session: { reading, refusals, dismiss } }: { session: Session }): JSX.Element | null {
  if (reading === 0 && refusals.length === 0) return null;
  return (
    <div class="callout map-banner">
      {reading > 0 ? <p role="status">Reading…</p> : refusals.map((text) => <Fault key={text} text={text} />)}
      {reading === 0 && (
        <button type="button" onClick={dismiss}>
          Dismiss
        </button>
      )}
    </div>
  );
}

export function SitesPage(): JSX.Element {
  const session = useSession();
  const over = useDrop(session.take);
  const View = session.study.layers.length === 0 ? Welcome : Workbench;
  return (
    <div class={over ? "map-page over-it" : "map-page"}>
      <Banner session={session} />
      {session.isRestored && <View session={session} />}
    </div>
  );
}
