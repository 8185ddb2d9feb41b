import type { JSX } from "preact";
import { Problem } from "../Forms";
import { namesOf } from "../game/connection";
import { Prompt } from "../game/Prompt";
import type { Snapshot } from "../generated/Snapshot";
import { useAttempt } from "../hooks";
import { useRoom, useSummons } from "./connection";
import { Queue } from "./Queue";

/** What a room has to say to a player at one of its games. */
export function RoomAtTable({ id, table }: { id: string; table: Snapshot }): JSX.Element | null {
  const [{ shown: room }, act] = useRoom(id);
  const [attempt, problem] = useAttempt(room?.current?.abandoned_by ?? "");
  useSummons(room);
  if (!room) return null;
  if (table.summary.turn === null) {
    // The room's word that this game is over may still be on its way.
    if (room.current?.id === table.id) return null;
    return (
      <div class="callout">
        <Queue room={room} act={act} />
      </div>
    );
  }
  const missing = table.seats.flatMap(({ arrived }, seat) => (arrived ? [] : [seat]));
  if (missing.length > 0) {
    return (
      <p role="status">
        Waiting for {namesOf(table, missing)}. If they do not come soon, this game is void and you are paired
        again.
      </p>
    );
  }
  if (room.current?.id !== table.id || room.current.abandoned_by === null) return null;
  return (
    <Prompt asked>
      <p>{room.current.abandoned_by} has left the room. You can wait, or end the game.</p>
      <div class="row">
        <button type="button" onClick={() => attempt(() => act({ type: "claim" }))}>
          {table.begun ? "End it as their forfeit" : "End it as void"}
        </button>
      </div>
      <Problem text={problem} />
    </Prompt>
  );
}
