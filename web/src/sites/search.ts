/** Asks the study's question whenever that changes. The last outcome stays until the next has come. */

import { useCallback, useMemo, useState } from "preact/hooks";
import { Refusal } from "../api";
import type { MapAnswer } from "../generated/MapAnswer";
import { useAnswer } from "../hooks";
import { type Call, caller, causeOf } from "./files";
import { type Asked, asked, formOf, layersInUse, type Missing, missingFrom, type Study } from "./inquiry";

/** The kinds of refusal that are no fault of the question. A search that was stopped with nothing is at a limit. */
const PASSING = ["offline", "busy", "rate", "limit", "not_found"];

export interface Search {
  asked: Asked;
  call: Call;
  missing: Missing | null;
  hasOwnerField: boolean;
  /** By this the server is asked how it stands, and to stop it. */
  ticket: number;
}

export interface Outcome {
  search: Search;
  answer: MapAnswer | null;
  problem: string;
  /** Whether the same question may do better another time. */
  isPassing: boolean;
  owners: string[];
}

async function outcomeOf(search: Search, signal: AbortSignal): Promise<Outcome> {
  const { asked, call, missing, ticket } = search;
  const outcome: Outcome = { search, answer: null, problem: "", isPassing: false, owners: [] };
  try {
    if (!missing)
      outcome.answer = await (await call(`answer?ticket=${ticket}`, asked.inquiry, signal)).json();
  } catch (error) {
    outcome.problem = causeOf(error);
    outcome.isPassing = error instanceof Refusal && PASSING.includes(error.kind);
  }
  if (outcome.answer || !search.hasOwnerField) return { ...outcome, owners: outcome.answer?.owners ?? [] };
  // Picking an owner may be the very cure. If the files cannot be read either, that has been said.
  const owners = call("owners", asked.inquiry.map, signal).then((reply) => reply.json());
  return { ...outcome, owners: await owners.catch(() => []) };
}

export function useSearch(study: Study): { search: Search; last?: Outcome; again: () => void } {
  const [round, setRound] = useState(0);
  const question = {
    asked: asked(study),
    missing: missingFrom(study),
    hasOwnerField: formOf(study).shows.owner,
  };
  // Only a change in what is asked starts a new search.
  const search = useMemo(
    (): Search => ({
      ...question,
      call: caller(layersInUse(study).flatMap(({ uploads }) => uploads)),
      ticket: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
    }),
    [JSON.stringify(question), round],
  );
  const last = useAnswer(useCallback((signal) => outcomeOf(search, signal), [search])).answer;
  return { search, last, again: () => setRound(round + 1) };
}
