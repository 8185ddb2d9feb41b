import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../Dialog";
import type { Snapshot } from "../generated/Snapshot";
import { type Act, holds, namesOf } from "./connection";

function consequence(table: Snapshot): string {
  const seats = [...table.seats.keys()];
  const own = seats.filter((seat) => holds(table, seat));
  // Of several seats at one screen, the one to move resigns.
  const loser = own.find((seat) => seat === table.summary.turn) ?? own[0] ?? 0;
  const others = namesOf(
    table,
    seats.filter((seat) => seat !== loser),
  );
  const loss = own.length === 1 ? "You lose" : `${table.summary.names[loser]} loses`;
  const everyone = seats.length > 2 ? `This ends the game for all ${seats.length} players. ` : "";
  if (table.room && !table.begun)
    return `${everyone}The game has not begun, so it will be void, and nobody wins.`;
  return everyone
    ? `${everyone}${loss}, and whoever leads of ${others} wins.`
    : `${loss}, and ${others} wins.`;
}

export function Resign({ table, act }: { table: Snapshot; act: Act }): JSX.Element {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        Resign
      </button>
      {asking && (
        <Dialog
          final
          title="Resign this game?"
          verb="Yes, resign"
          onConfirm={() => act({ type: "resign" })}
          onClose={() => setAsking(false)}
        >
          <p>{consequence(table)}</p>
        </Dialog>
      )}
    </>
  );
}
