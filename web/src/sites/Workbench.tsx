import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { AnswerView, Downloads } from "./AnswerView";
import type { Choose } from "./choices";
import { Inputs } from "./Inputs";
import { MISSING } from "./inquiry";
import { RoleQuestion } from "./LayerList";
import { MapView } from "./MapView";
import { Fault } from "./Name";
import { QuestionFields } from "./QuestionFields";
import { SearchStatus } from "./SearchStatus";
import { type Outcome, useSearch } from "./search";
import type { Session } from "./session";
import { useTrialSite } from "./trial";
import { AddedSites, TrialCard } from "./WhatIf";

/** The switches that a message may name as its cure. */
const CURES = { "Skip bad rows": "skipBadRows", "Skip the unreachable": "skipUnreachable" };

function Failure({
  outcome,
  choose,
  again,
}: {
  outcome: Outcome;
  choose: Choose;
  again: () => void;
}): JSX.Element {
  const [title, cure] = Object.entries(CURES).find(([title]) => outcome.problem.includes(`“${title}”`)) ?? [];
  return (
    <>
      <Fault text={outcome.problem} />
      {(cure || outcome.isPassing) && (
        <button type="button" onClick={cure ? () => choose({ [cure]: true }) : again}>
          {title ?? "Try again"}
        </button>
      )}
    </>
  );
}

/** What a view and a trial site belong to: the map's plane, and the layer that frames it. */
function planeOf(last?: Outcome): string | null {
  if (!last?.answer?.has_map) return null;
  const { files, options } = last.search.asked.inquiry.map;
  return JSON.stringify([
    last.answer.projection,
    last.answer.has_trials,
    files.region ?? files.demand,
    options.crs,
  ]);
}

/** The map beside its question and its answer. Every change is answered at once. */
export function Workbench({ session }: { session: Session }): JSX.Element {
  const { search, last, again } = useSearch(session.study);
  const [trial, plane] = [useTrialSite(), planeOf(last)];
  useLayoutEffect(() => trial.remove(), [trial, plane]);
  const busy = last?.search !== search;
  const shown = last?.answer && !search.missing ? { search: last.search, answer: last.answer } : null;

  const questions = session.study.layers.map((layer) => (
    <RoleQuestion key={layer.key} session={session} layer={layer} />
  ));

  const report = shown && <AnswerView {...shown} session={session} again={again} />;
  const lacksFiles = search.missing === "demand" || search.missing === "sites";
  return (
    <div class="with-panel map-bench" aria-busy={busy}>
      <div class="board">
        {shown?.answer.has_map ? (
          <MapView key={plane} search={shown.search} trial={shown.answer.has_trials ? trial : null} />
        ) : (
          <section
            class={shown ? "stage map-sheet" : "stage map-sheet map-blank"}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the keys
            tabIndex={0}
            aria-label="Study"
          >
            {search.missing && <p class="lead">{MISSING[search.missing]}</p>}
            {!shown && questions}
            {!busy && last.problem && <Failure outcome={last} choose={session.choose} again={again} />}
            {report}
            {shown && <p class="map-small">There is no map, since not every place has coordinates.</p>}
          </section>
        )}
        {busy && (
          <SearchStatus
            key={search.ticket}
            ticket={search.ticket}
            canStop={!("catchments" in search.asked.inquiry.question)}
          />
        )}
      </div>
      <div class="panel">
        <h1 class="spoken">Sites</h1>
        <p class="spoken" role="status">
          {busy ? "Working" : shown && "The answer is ready"}
        </p>
        {shown && questions}
        <QuestionFields session={session} owners={last?.owners ?? []} />
        <AddedSites session={session} />
        {shown && <TrialCard trial={trial} session={session} />}
        <Inputs session={session} lacksFiles={lacksFiles} problem={last?.problem ?? ""} />
        {shown?.answer.has_map && report}
        {shown && <Downloads {...shown} busy={busy} />}
      </div>
    </div>
  );
}
