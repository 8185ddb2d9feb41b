/** An answer: its report, notes and curve, and its downloads. */

import type { JSX } from "preact";
import { download } from "../api";
import { Problem } from "../Forms";
import type { MapAnswer } from "../generated/MapAnswer";
import { useAttempt } from "../hooks";
import { CurveChart } from "./CurveChart";
import { Check } from "./controls";
import { Name } from "./Name";
import { ReportView } from "./ReportView";
import type { Search } from "./search";
import type { Session } from "./session";

const FORMATS: Record<string, string> = {
  gpkg: "GeoPackage",
  geojson: "GeoJSON",
  csv: "CSV",
  "assignments.csv": "Who goes where",
  png: "PNG",
  svg: "SVG",
};

interface Props {
  search: Search;
  answer: MapAnswer;
}

export function AnswerView({
  search,
  answer,
  session,
  again,
}: Props & { session: Session; again: () => void }): JSX.Element {
  return (
    <section class="map-report map-answer" aria-label="Answer">
      <ReportView report={answer.report} chart={answer.has_curve && <CurveChart search={search} />}>
        {answer.stopped && (
          <div class="row">
            <button type="button" onClick={again}>
              Search again
            </button>
          </div>
        )}
        {answer.notes.length > 0 && (
          <details class="map-notes" open>
            <summary>{answer.notes.length === 1 ? "A note" : `${answer.notes.length} notes`}</summary>
            {answer.notes.map((note) => (
              <p key={note} class="map-note">
                <Name text={note} />
              </p>
            ))}
          </details>
        )}
        {answer.has_look_alike_owners && (
          <Check
            title="Merge owners"
            value={session.study.choices.mergeOwners}
            onValue={(mergeOwners) => session.choose({ mergeOwners, owner: null })}
          />
        )}
      </ReportView>
    </section>
  );
}

export function Downloads({ search: { call, asked }, answer, busy }: Props & { busy: boolean }): JSX.Element {
  const [attempt, problem] = useAttempt();
  const [command] = Object.keys(asked.inquiry.question);
  const save = (format: string) =>
    attempt(async () =>
      download(`${command}.${format}`, await (await call(`download/${format}`, asked.inquiry)).blob()),
    );
  return (
    <section class="row map-save" aria-label="Download">
      <span class="map-small">Download</span>
      <div class="row">
        {answer.formats.map((format) => (
          <button key={format} type="button" disabled={busy} onClick={() => save(format)}>
            {FORMATS[format]}
          </button>
        ))}
      </div>
      <Problem text={problem} />
    </section>
  );
}
