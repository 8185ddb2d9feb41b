import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { firstClick } from "../clicks";
import { useRedirect } from "../router";
import { type ControlProps, hasOccupant, holds, namesOf } from "./connection";
import { Prompt } from "./Prompt";

/** How the offer of a rematch stands. A player who is here when the rematch starts is taken to it. */
export function RematchOffer({ table, send }: ControlProps): JSX.Element | null {
  const { agreed, declined } = table.rematch_offer;
  const [startedEarlier] = useState(table.rematch !== null);
  useRedirect(table.rematch && !startedEarlier ? `/game/${table.rematch}` : null);
  if (agreed.length === 0) {
    if (declined === null || holds(table, declined)) return null;
    return <p role="status">{table.summary.names[declined]} declined the rematch.</p>;
  }
  const decline = firstClick(() => send({ type: "decline_rematch" }));
  if (agreed.some((seat) => holds(table, seat))) {
    const undecided = table.seats.flatMap(({ occupant }, seat) =>
      occupant === "person" && !agreed.includes(seat) ? [seat] : [],
    );
    return (
      <Prompt asked={false}>
        <p>
          The rematch starts if {namesOf(table, undecided)} {undecided.length === 1 ? "agrees" : "agree"}.
        </p>
        <div class="row">
          <button type="button" onClick={decline}>
            Withdraw the offer
          </button>
        </div>
      </Prompt>
    );
  }
  return (
    <Prompt asked>
      <p>
        {namesOf(table, agreed)} {agreed.length === 1 ? "offers" : "offer"} a rematch.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={firstClick(() => send({ type: "rematch" }))}>
          Accept
        </button>
        <button type="button" onClick={decline}>
          Decline
        </button>
      </div>
    </Prompt>
  );
}

export function RematchButton({ table, send }: ControlProps): JSX.Element | null {
  if (hasOccupant(table, "open")) return null;
  if (table.rematch) {
    return (
      <a class="button" href={`/game/${table.rematch}`}>
        Go to the rematch
      </a>
    );
  }
  return (
    <button
      type="button"
      class={table.room ? "" : "primary"}
      disabled={table.rematch_offer.agreed.length > 0}
      onClick={firstClick(() => send({ type: "rematch" }))}
    >
      {hasOccupant(table, "person") ? "Offer a rematch" : "Rematch"}
    </button>
  );
}
