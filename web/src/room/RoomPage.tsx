import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { CopyLink, NameForm, Problem } from "../Forms";
import { GAMES } from "../games";
import type { Joining } from "../generated/Joining";
import type { RoomShown } from "../generated/RoomShown";
import { GameList } from "../home/GameList";
import { useAnswer, useAttempt, useTicks } from "../hooks";
import { go, useTitle } from "../router";
import { sharedLink } from "../welcome";

const POLL_MS = 1500;

/** A classroom: its owner sees every board, and anyone else joins the queue for a game. */
export function RoomPage({ id }: { id: string }): JSX.Element {
  const [attempt, refusal] = useAttempt();
  // The games known when the visitor joined the queue. The next new one is theirs to go to.
  const [known, setKnown] = useState<string[] | null>(null);
  const poll = `${useTicks(POLL_MS)}-${known?.length}`;
  const ask = useCallback(
    (signal: AbortSignal) => api<RoomShown>(`rooms/${id}?${poll}`, undefined, signal),
    [id, poll],
  );
  const { answer: room, problem } = useAnswer(ask);
  useTitle(room?.title ?? "");
  useEffect(() => {
    if (room?.queued && !known) setKnown(room.games.map((game) => game.id));
    const paired = known && room?.games.find((game) => game.yours && !known.includes(game.id));
    if (paired) go(`/game/${paired.id}`);
  }, [room, known]);
  if (!room) return <h1 class="page">{problem ?? "Opening the room…"}</h1>;

  const queue = async (name: string | null) => {
    await api(`rooms/${id}/queue`, { name } satisfies Joining);
    setKnown(room.games.map((game) => game.id));
  };
  const game = GAMES[JSON.parse(room.record).rules.game];
  return (
    <div class="page">
      <h1>{room.title}</h1>
      <p class="lead">{game?.goal}</p>
      <div class="callout narrow">
        {room.owner && <CopyLink label="Give this link to the class" link={sharedLink(`/room/${id}`)} />}
        {room.queued ? (
          <div class="row spread">
            <p role="status">Waiting for an opponent…</p>
            <button type="button" onClick={() => attempt(() => queue(null))}>
              Leave the queue
            </button>
          </div>
        ) : (
          <NameForm required verb={room.owner ? "Play too" : "Join"} onName={queue} />
        )}
        {room.waiting.length > 0 && <p>In the queue: {room.waiting.join(", ")}</p>}
      </div>
      <Problem text={refusal || problem} />
      {room.games.length > 0 && (
        <div class="row spread">
          <h2>{room.owner ? "Every board" : "Your games"}</h2>
          {room.owner && (
            <a class="button" href={`/api/rooms/${id}/results.csv`} download>
              Download the results
            </a>
          )}
        </div>
      )}
      <GameList games={room.games.toReversed()} page={40} />
    </div>
  );
}
