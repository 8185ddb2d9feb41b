import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../Forms";
import { analysisLink } from "../games";
import type { Snapshot } from "../generated/Snapshot";
import { useAttempt } from "../hooks";
import { go } from "../router";
import type { Act } from "./connection";

/** Everything a player can do but move. */
export function Controls({ table, act }: { table: Snapshot; act: Act }): JSX.Element {
  const { seats, summary, revision, takeback, rematch } = table;
  const [attempt, problem] = useAttempt();
  const [resigning, setResigning] = useState(false);
  const [wantsRematch, setWantsRematch] = useState(false);
  useEffect(() => {
    if (wantsRematch && rematch) go(`/game/${rematch}`);
  }, [wantsRematch, rematch]);
  const isYours = (seat: number) => seats[seat]?.occupant === "you";
  const seated = seats.some((_, seat) => isYours(seat));
  const [over, withOthers] = [summary.turn === null, seats.some((seat) => seat.occupant === "person")];
  const answer = (agree: boolean) => () => attempt(() => act({ type: "consent", agree, revision }));
  const resign = () => {
    if (resigning) attempt(() => act({ type: "resign" }));
    setResigning(!resigning);
  };
  const again = () => attempt(() => act({ type: "rematch" }).then(() => setWantsRematch(true)));
  return (
    <>
      {takeback?.undecided.some(isYours) && (
        <div class="callout" role="alert">
          <p>{summary.names[takeback.asker]} asks to take back their last move.</p>
          <div class="row">
            <button type="button" class="primary" onClick={answer(true)}>
              Allow
            </button>
            <button type="button" onClick={answer(false)}>
              Decline
            </button>
          </div>
        </div>
      )}
      <div class="row controls">
        {seated && over && (
          <button type="button" class="primary" onClick={again}>
            {rematch && withOthers ? "Join the rematch" : "Rematch"}
          </button>
        )}
        {seated && !(over && withOthers) && (
          <button
            type="button"
            disabled={!table.can_take_back || takeback !== null}
            onClick={() => attempt(() => act({ type: "takeback", revision }))}
          >
            {takeback && isYours(takeback.asker) ? "Takeback asked" : withOthers ? "Ask to undo" : "Undo"}
          </button>
        )}
        {seated && !over && (
          <button
            type="button"
            class={resigning ? "danger" : ""}
            onClick={resign}
            onBlur={() => setResigning(false)}
          >
            {resigning ? "Really resign?" : "Resign"}
          </button>
        )}
        {(over || !seated || !withOthers) && (
          <a class="button" href={analysisLink(table.record)}>
            Analyse
          </a>
        )}
        <a class="button" href={`/api/games/${table.id}/record`} download>
          Download
        </a>
        {table.room && (
          <a class="button" href={`/room/${table.room}`}>
            Back to the room
          </a>
        )}
      </div>
      <Problem text={problem} />
    </>
  );
}
