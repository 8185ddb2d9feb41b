import type { JSX } from "preact";
import { GAMES } from "../games";
import { GameList } from "../home/GameList";
import { useTitle } from "../router";
import { type RoomProps, useRoom, useSummons } from "./connection";
import { Desk } from "./Desk";
import { Queue } from "./Queue";
import "./room.css";
import { Standings } from "./Standings";

/** A room as a pupil sees it. */
function Lobby({ room, act }: RoomProps): JSX.Element {
  const { you, games, waiting } = room;
  return (
    <>
      <div class="callout narrow">
        {you && (
          <p>
            You are <b>{you.name}</b>.
          </p>
        )}
        <Queue room={room} act={act} />
        {waiting.length > 0 && <p>In the queue: {waiting.join(", ")}</p>}
      </div>
      {you && games.length > 0 && (
        <>
          <h2>Your games</h2>
          <p>
            Won {you.tally.wins}, drawn {you.tally.draws}, lost {you.tally.losses}.
          </p>
          <GameList games={games} />
        </>
      )}
    </>
  );
}

/** A classroom: the teacher's desk, the standings for their projector, or a pupil's way into a game. */
export function RoomPage({ id, projected }: { id: string; projected: boolean }): JSX.Element {
  const [{ shown: room, online, problem }, act] = useRoom(id);
  const showsStandings = projected && room?.owner === true;
  useTitle(room?.title ?? "");
  useSummons(showsStandings ? undefined : room);
  if (!room) return <h1 class="page">{problem ?? "Opening the room…"}</h1>;

  const game = GAMES[JSON.parse(room.record).rules.game];
  return (
    <div class={showsStandings ? "page room projected" : "page room"}>
      <h1>{room.title || game?.title}</h1>
      {!online && (
        <p class="problem" role="status">
          {problem ?? "Reconnecting…"}
        </p>
      )}
      {showsStandings ? (
        <Standings id={id} room={room} />
      ) : (
        <>
          <p class="lead">{game?.sentence}</p>
          {room.owner ? <Desk id={id} room={room} act={act} /> : <Lobby room={room} act={act} />}
        </>
      )}
    </div>
  );
}
