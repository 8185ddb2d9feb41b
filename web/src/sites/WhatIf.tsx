/** The trial site's figures, and the sites that were opened by hand. */

import type { JSX } from "preact";
import { Problem } from "../Forms";
import { formOf } from "./inquiry";
import { ReportView } from "./ReportView";
import type { Session } from "./session";
import type { TrialSite } from "./trial";

export function TrialCard({ trial, session }: { trial: TrialSite; session: Session }): JSX.Element {
  const { tried } = trial;
  if (!tried) return <Problem text={trial.problem} />;
  const open = () => {
    const { add, owner } = session.study.choices;
    const site = formOf(session.study).shows.owner && owner ? `${tried.at},${owner}` : tried.at;
    trial.remove();
    session.choose({ add: [...new Set([...add, site])] });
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
      {session.study.choices.question !== "catchments" && (
        <p class="map-small">
          It is measured beside the sites as they are today, without the answer’s changes.
        </p>
      )}
    </section>
  );
}

export function AddedSites({ session }: { session: Session }): JSX.Element | null {
  const { add } = session.study.choices;
  if (add.length === 0) return null;
  return (
    <div class="row">
      <span class="map-small">Added sites</span>
      {add.map((site) => (
        <button
          key={site}
          type="button"
          class="map-chip"
          aria-label={`Take back the site at ${site}`}
          onClick={() => session.choose({ add: add.filter((other) => other !== site) })}
        >
          {site} ×
        </button>
      ))}
    </div>
  );
}
