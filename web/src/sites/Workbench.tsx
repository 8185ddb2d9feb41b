import type { ComponentChildren, JSX } from "preact";
import { useCallback, useEffect, useMemo } from "preact/hooks";
import { download } from "../api";
import { Problem } from "../Forms";
import type { MapAnswer } from "../generated/MapAnswer";
import { useAnswer, useAttempt } from "../hooks";
import { asked as askedOf, type Choices, type Choose, TASKS } from "./choices";
import { QuestionFields, ReadingFields } from "./Fields";
import { caller, causeOf, type Held } from "./files";
import { MapView } from "./MapView";
import { ReportView } from "./ReportView";
import { type TrialSite, useTrialSite } from "./trial";

const FORMATS = { geojson: "GeoJSON", csv: "CSV", png: "PNG", svg: "SVG" };

interface Props {
  held: Held[];
  choices: Choices;
  choose: Choose;
  /** The list of files. */
  children: ComponentChildren;
}

function TrialCard({ trial, onOpen }: { trial: TrialSite; onOpen: (at: string) => void }): JSX.Element {
  const { tried } = trial;
  if (!tried) return <Problem text={trial.problem} />;
  const open = () => {
    trial.remove();
    onOpen(tried.at);
  };
  return (
    <section class="callout map-report" aria-label="Trial site">
      <div class="row">
        <h2>Trial site</h2>
        <button type="button" disabled={tried.fault !== null} onClick={open}>
          Open it
        </button>
        <button type="button" onClick={() => trial.remove()}>
          Clear
        </button>
      </div>
      {tried.fault && <p class="problem">It is {tried.fault}.</p>}
      <ReportView report={tried.report} />
    </section>
  );
}

/** What is missing before anything can be asked. */
function wanted(held: Held[], { task, add }: Choices): string | null {
  const has = (wanted: string) => held.some(({ role }) => role === wanted);
  if (!has("region")) return "Now add the region, as GeoJSON polygons.";
  if (task !== "catchments" || has("sites") || add.length > 0) return null;
  return "Now add the sites, as CSV or GeoJSON points. Best site and Defend also work on an empty map.";
}

/** The map beside its question and its answer. Every change is answered at once. */
export function Workbench({ held, choices, choose, children }: Props): JSX.Element {
  const [trial, missing] = [useTrialSite(), wanted(held, choices)];
  const call = useMemo(() => caller(held), [held]);
  const asked = useMemo(() => askedOf(held, choices), [held, choices]);
  // Another region, or another reading of it, is another plane.
  const plane = `${asked.inquiry.map.files.region} ${choices.crs}`;
  const ask = useCallback(
    async (signal: AbortSignal) => {
      const base = { call, asked, plane };
      if (missing) return { ...base, answer: null, problem: "" };
      try {
        const answer: MapAnswer = await (await call("answer", asked.inquiry, signal)).json();
        return { ...base, answer, problem: "" };
      } catch (error) {
        return { ...base, answer: null, problem: causeOf(error) };
      }
    },
    [call, asked, plane, missing],
  );
  const last = useAnswer(ask).answer;
  const [answer, busy] = [last?.answer, last?.asked !== asked];
  useEffect(() => trial.remove(), [trial, plane]);
  const [attempt, problem] = useAttempt();
  const save = (format: string) =>
    attempt(async () =>
      download(`${choices.task}.${format}`, await (await call(`download/${format}`, asked.inquiry)).blob()),
    );
  const owner = choices.task !== "catchments" && choices.for ? `,${choices.for}` : "";
  const form = { choices, choose, held };
  return (
    <div class="with-panel map-bench" aria-busy={busy}>
      <div class="board">
        {last && answer ? (
          <MapView key={last.plane} call={last.call} asked={last.asked} trial={trial} />
        ) : (
          <div class="stage map-blank">
            {missing ? <p class="lead">{missing}</p> : <Problem text={last?.problem} />}
          </div>
        )}
        <p class="notice map-busy" role="status">
          {busy && (choices.task === "catchments" ? "Measuring…" : "Searching…")}
        </p>
      </div>
      <div class="panel">
        <h1 class="spoken">Sites</h1>
        <div class="map-tasks">
          {Object.entries(TASKS).map(([task, title]) => (
            <button
              key={task}
              type="button"
              aria-pressed={task === choices.task}
              onClick={() => choose({ task: task as Choices["task"] })}
            >
              {title}
            </button>
          ))}
        </div>
        <QuestionFields {...form} owners={answer?.owners ?? []} />
        <details class="map-inputs" open={Boolean(last && !answer) || undefined}>
          <summary>Files and columns: {held.map(({ file }) => file.name).join(", ")}</summary>
          {children}
          <ReadingFields {...form} />
        </details>
        {choices.add.length > 0 && (
          <div class="row">
            {choices.add.map((site) => (
              <button
                key={site}
                type="button"
                class="map-chip"
                aria-label={`Take back the site at ${site}`}
                onClick={() => choose({ add: choices.add.filter((other) => other !== site) })}
              >
                Opened {site} ×
              </button>
            ))}
          </div>
        )}
        {answer && (
          <>
            {answer.notes.map((note) => (
              <p key={note} class="map-note">
                {note}
              </p>
            ))}
            <TrialCard
              trial={trial}
              onOpen={(at) => choose({ add: [...new Set([...choices.add, at + owner])] })}
            />
            <section class="map-report map-answer" aria-label="Answer">
              <ReportView report={answer.report} />
            </section>
            <div class="row map-save">
              <span class="map-small">Download</span>
              {Object.entries(FORMATS).map(([format, title]) => (
                <button key={format} type="button" disabled={busy} onClick={() => save(format)}>
                  {title}
                </button>
              ))}
              <Problem text={problem} />
            </div>
          </>
        )}
      </div>
    </div>
  );
}
