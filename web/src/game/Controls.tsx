import type { JSX } from "preact";
import { Problem } from "../Forms";
import { analysisLink } from "../games";
import type { Action } from "../generated/Action";
import type { Snapshot } from "../generated/Snapshot";
import { useAttempt } from "../hooks";
import { RoomAtTable } from "../room/RoomAtTable";
import { type Act, hasOccupant } from "./connection";
import "./controls.css";
import { RematchButton, RematchOffer } from "./Rematch";
import { Resign } from "./Resign";
import { TakebackRequest } from "./Takeback";

/** Everything a player can do but move. */
export function Controls({ table, act }: { table: Snapshot; act: Act }): JSX.Element {
  const { revision, room } = table;
  const [attempt, problem] = useAttempt(`${revision} ${table.rematch_offer.agreed}`);
  const send = (action: Action) => attempt(() => act(action));
  const [seated, withOthers] = [hasOccupant(table, "you"), hasOccupant(table, "person")];
  const over = table.summary.turn === null;
  return (
    <>
      <TakebackRequest table={table} send={send} />
      {seated && <RematchOffer table={table} send={send} />}
      {seated && room && <RoomAtTable id={room} table={table} />}
      <div class="row controls">
        {seated && over && <RematchButton table={table} send={send} />}
        {seated && (table.can_take_back || !over) && (
          <button
            type="button"
            disabled={!table.can_take_back || table.takeback !== null}
            onClick={() => send({ type: "takeback", revision })}
          >
            {withOthers ? "Ask to undo" : "Undo"}
          </button>
        )}
        {seated && !over && <Resign table={table} act={act} />}
        {(over || !seated || !withOthers) && (
          <a class="button" href={analysisLink(table.record)}>
            Analyse
          </a>
        )}
        <a class="button" href={`/api/games/${table.id}/record`} download>
          Download
        </a>
        {room && (
          <a class="button" href={`/room/${room}`}>
            Back to the room
          </a>
        )}
      </div>
      <Problem text={problem} />
    </>
  );
}
