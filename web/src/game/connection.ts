/** A game as the server has it, and the way to act in it. */

import type { Action } from "../generated/Action";
import type { Snapshot } from "../generated/Snapshot";
import type { TableShown } from "../generated/TableShown";
import { type Line, type Topic, useSocket } from "../socket";

export type Link = Line & { table?: Snapshot };
export type Act = (action: Action) => Promise<void>;

const GAME: Topic<TableShown> = {
  socket: (id) => `games/${id}/socket`,
  probe: (id) => `games/${id}/record`,
  merge: (_, snapshot) => snapshot,
};

export function useConnection(id: string): [Link, Act] {
  const [{ shown, ...line }, act] = useSocket<TableShown, Action>(GAME, id);
  return [{ ...line, table: shown?.table }, act];
}

/** Whether the visitor holds a seat. */
export function holds(table: Snapshot, seat: number): boolean {
  return table.seats[seat]?.occupant === "you";
}

export function hasOccupant(table: Snapshot, occupant: Snapshot["seats"][number]["occupant"]): boolean {
  return table.seats.some((seat) => seat.occupant === occupant);
}

/** The names in some seats, as in "Ada, Bo and Cy". */
export function namesOf(table: Snapshot, seats: number[]): string {
  return new Intl.ListFormat("en-GB").format(seats.map((seat) => table.summary.names[seat] ?? ""));
}

/** What a part of the controls is given. The controls show why an action that was sent failed. */
export interface ControlProps {
  table: Snapshot;
  send: (action: Action) => void;
}
