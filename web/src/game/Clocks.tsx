/** Every limit on time has a face of its own: a player's clock at their seat, and the rules' limits below. */

import type { JSX } from "preact";
import { useTicks } from "../hooks";
import "./clocks.css";
import type { Link } from "./connection";

function Face({ name, label = name, ms }: { name: string; label?: string; ms: number }): JSX.Element {
  const seconds = Math.max(0, ms) / 1000;
  const whole = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  return (
    <span class="face">
      {label && <small aria-hidden="true">{label}</small>}
      <span class={seconds < 10 ? "clock low" : "clock"} role="timer" aria-label={name}>
        {seconds < 10 ? `${whole}.${Math.floor((seconds % 1) * 10)}` : whole}
      </span>
    </span>
  );
}

/** For how many ms the turn has run since the last snapshot, and for how many more the clocks stand. */
function useTurn({ table, online, heardAt }: Link): { spent: number; held: number } {
  const running = online && table !== undefined && table.ms_left !== null;
  useTicks(running ? 100 : null);
  const since = running ? performance.now() - heardAt - (table.held_ms ?? 0) : 0;
  return { spent: Math.max(0, since), held: Math.max(0, -since) };
}

/** The time that one seat has left for all its moves. */
export function SeatClock({ link, seat }: { link: Link; seat: number }): JSX.Element | null {
  const [{ table }, { spent }] = [link, useTurn(link)];
  const ms = table?.clocks?.[seat];
  if (!table || ms === undefined) return null;
  const isAlone = table.move_ms_left === null && table.game_ms_left === null;
  return (
    <Face
      name={`Clock of ${table.summary.names[seat]}`}
      label={isAlone ? "" : "Own clock"}
      ms={ms - (table.summary.turn === seat ? spent : 0)}
    />
  );
}

/** The limits that the rules set, and the wait for a player who lost the server. */
export function TimeLimits({ link }: { link: Link }): JSX.Element | null {
  const [{ table }, { spent, held }] = [link, useTurn(link)];
  if (!table || table.summary.turn === null) return null;
  const { move_ms_left: move, game_ms_left: game, summary } = table;
  return (
    <>
      {(move !== null || game !== null) && (
        <div class="row limits">
          {move !== null && <Face name="This move" ms={move - spent} />}
          {game !== null && <Face name="Whole game" ms={game - spent} />}
        </div>
      )}
      {held > 0 && (
        <div class="callout">
          <p role="status">The clocks wait for {summary.names[table.summary.turn]} to come back.</p>
          <Face name="They start anyway in" ms={held} />
        </div>
      )}
    </>
  );
}
