import type { JSX } from "preact";
import { api } from "../api";
import { OpenFile, Problem } from "../Forms";
import { startGame } from "../games";
import type { Listed } from "../generated/Listed";
import type { RoomListed } from "../generated/RoomListed";
import { useAnswer } from "../hooks";
import { useTitle } from "../router";
import { GameCards } from "./GameCards";
import { GameList } from "./GameList";
import "./home.css";
import { QuickStart } from "./QuickStart";

const askGames = (signal: AbortSignal) => api<Listed[]>("games", undefined, signal);
const askRooms = (signal: AbortSignal) => api<RoomListed[]>("rooms", undefined, signal);

export function HomePage(): JSX.Element {
  useTitle("");
  const [games, rooms] = [useAnswer(askGames), useAnswer(askRooms)];
  return (
    <div class="page">
      <h1 class="hero">Games that cut up space</h1>
      <p class="lead">Three games of points and lines, judged exactly however far you zoom.</p>
      <GameCards actions={(game) => <QuickStart game={game} />} />
      <Problem text={games.problem} onRetry={games.retry} />
      <div class="row spread">
        <h2>My games</h2>
        <OpenFile label="Open a record" onText={startGame} />
      </div>
      {games.answer?.length === 0 && <p class="lead">The games you start are kept here.</p>}
      <GameList games={games.answer ?? []} />
      {Boolean(rooms.answer?.length) && <h2>My rooms</h2>}
      <div class="row">
        {rooms.answer?.map(({ id, title }) => (
          <a key={id} class="button" href={`/room/${id}`}>
            {title || "Untitled room"}
          </a>
        ))}
      </div>
    </div>
  );
}
