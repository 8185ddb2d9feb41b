/** A room as the server has it, and the way to act in it. To hold its socket is to be present. */

import type { RoomAction } from "../generated/RoomAction";
import type { RoomShown } from "../generated/RoomShown";
import { useRedirect } from "../router";
import { type Topic, useSocket } from "../socket";

export interface RoomProps {
  room: RoomShown;
  act: (action: RoomAction) => Promise<void>;
}

const ROOM: Topic<RoomShown> = {
  socket: (id) => `rooms/${id}/socket`,
  probe: (id) => `rooms/${id}`,
  // A snapshot holds only the games that have changed. They are kept with the latest first.
  merge: (known, snapshot) => {
    const games = new Map([...(known?.games ?? []), ...snapshot.games].map((game) => [game.id, game]));
    return { ...snapshot, games: [...games.values()].sort((a, b) => b.number - a.number) };
  },
};

export const useRoom = (id: string) => useSocket<RoomShown, RoomAction>(ROOM, id);

/** Takes the visitor to a game that is waiting for them. The server knows which, so a reload loses nothing. */
export function useSummons(room: RoomShown | undefined): void {
  useRedirect(room?.current && !room.current.arrived ? `/game/${room.current.id}` : null);
}
