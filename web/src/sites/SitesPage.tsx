import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { Problem } from "../Forms";
import type { MapRole } from "../generated/MapRole";
import { type Choices, DEFAULTS, OF_SITES } from "./choices";
import { ChooseFiles, FileList } from "./FileList";
import { causeOf, EXAMPLE, type Held, send, withFiles } from "./files";
import { Workbench } from "./Workbench";
import "../board/board.css";
import "./sites.css";

interface Desk {
  held: Held[];
  choices: Choices;
}

/** The work so far outlives a visit to another page of the app. */
let kept: Desk = { held: [], choices: DEFAULTS };

/** The desk with other files, and without the choices that were about the old ones. */
function refiled({ held: before, choices }: Desk, held: Held[]): Desk {
  if (!held.some((one) => before.some(({ file }) => file.name === one.file.name))) choices = DEFAULTS;
  const name = (files: Held[], wanted: MapRole) => files.find(({ role }) => role === wanted)?.file.name;
  const changed = (role: MapRole) => name(before, role) !== name(held, role);
  if (changed("sites")) choices = { ...choices, ...OF_SITES };
  if (changed("demand"))
    choices = { ...choices, weight: null, goal: name(held, "demand") ? "demand" : "area" };
  return { held, choices };
}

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

function Welcome({ onFiles }: { onFiles: (files: File[]) => void }): JSX.Element {
  return (
    <div class="page map-welcome">
      <h1>Where to open next</h1>
      <p class="lead">See who serves what on a real map, and find the best place for a new site.</p>
      <div class="map-drop">
        <p>Drop your files anywhere on this page</p>
        <div class="row">
          <ChooseFiles label="Choose files" primary onFiles={onFiles} />
          <button type="button" onClick={() => onFiles(EXAMPLE)}>
            Try the example
          </button>
        </div>
      </div>
      <dl>
        <div>
          <dt>The region</dt>
          <dd>GeoJSON polygons: a city, a state, a sales territory.</dd>
        </div>
        <div>
          <dt>The sites</dt>
          <dd>CSV with longitude and latitude, or GeoJSON. A column such as “brand” groups them by owner.</dd>
        </div>
        <div>
          <dt>Demand, if you have it</dt>
          <dd>Points or census tracts, with a column such as “population”.</dd>
        </div>
      </dl>
      <p class="map-small">
        Everyone goes to the nearest site: the model knows no roads and no capacity. Your files go only to
        this server, which keeps them in memory and never on disk.
      </p>
    </div>
  );
}

export function SitesPage(): JSX.Element {
  const [desk, setDesk] = useState(kept);
  kept = desk;
  const [reading, setReading] = useState(0);
  const [problems, setProblems] = useState<string[]>([]);
  const [take] = useState(() => async (files: File[]) => {
    const [added, refused]: [Held[], string[]] = [[], []];
    setReading((count) => count + 1);
    for (const file of files) {
      await send(file).then(
        (sent) => added.push({ ...sent, file, role: null }),
        (error: unknown) => refused.push(causeOf(error)),
      );
    }
    setReading((count) => count - 1);
    setProblems(refused);
    if (added.length > 0) setDesk((old) => refiled(old, withFiles(old.held, added)));
  });
  const over = useDrop(take);
  const choose = (change: Partial<Choices>) =>
    setDesk((old) => ({ ...old, choices: { ...old.choices, ...change } }));
  return (
    <div class={over ? "map-page over-it" : "map-page"}>
      {(problems.length > 0 || reading > 0) && (
        <div class="callout map-banner">
          {reading > 0 ? (
            <p role="status">Reading…</p>
          ) : (
            problems.map((text) => <Problem key={text} text={text} />)
          )}
          {reading === 0 && (
            <button type="button" onClick={() => setProblems([])}>
              Dismiss
            </button>
          )}
        </div>
      )}
      {desk.held.length === 0 ? (
        <Welcome onFiles={take} />
      ) : (
        <Workbench {...desk} choose={choose}>
          <FileList held={desk.held} onChange={(held) => setDesk((old) => refiled(old, held))} />
          <div class="row">
            <ChooseFiles label="Add files" onFiles={take} />
            <button type="button" onClick={() => setDesk((old) => refiled(old, []))}>
              Start again
            </button>
          </div>
        </Workbench>
      )}
    </div>
  );
}
