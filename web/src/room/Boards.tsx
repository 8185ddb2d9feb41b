import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../Dialog";
import { GameList } from "../home/GameList";
import type { RoomProps } from "./connection";

/** Every game of a room, for its teacher, who can void any. */
export function Boards({ room, act }: RoomProps): JSX.Element {
  const [voiding, setVoiding] = useState("");
  const games = new Map(room.games.map((game) => [game.id, game]));
  const chosen = games.get(voiding);
  const footer = (id: string) => {
    const game = games.get(id);
    return (
      <div class="row spread board-number">
        Game {game?.number}
        {!game?.summary.void && (
          <button type="button" aria-label={`Void game ${game?.number}`} onClick={() => setVoiding(id)}>
            Void
          </button>
        )}
      </div>
    );
  };
  if (games.size === 0) return <p class="lead">Each game appears here as it starts.</p>;
  return (
    <>
      <GameList games={room.games} page={40} footer={footer} />
      {chosen && (
        <Dialog
          final
          title={`Void game ${chosen.number}?`}
          verb="Yes, void it"
          onConfirm={() => act({ type: "void", game: chosen.id })}
          onClose={() => setVoiding("")}
        >
          <p>
            {chosen.summary.names.join(" against ")}. The game{" "}
            {chosen.summary.turn === null ? "" : "stops, and "}
            counts for nobody. This cannot be undone.
          </p>
        </Dialog>
      )}
    </>
  );
}
