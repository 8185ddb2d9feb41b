import type { JSX } from "preact";
import { api } from "../api";
import { OpenFile, Problem } from "../Forms";
import { emptyRecord, presetsOf, startGame } from "../games";
import type { Listed } from "../generated/Listed";
import type { RoomListed } from "../generated/RoomListed";
import { useAnswer, useAttempt } from "../hooks";
import { useTitle } from "../router";
import { GameCards } from "./GameCards";
import { GameList } from "./GameList";
import "./home.css";

const askGames = (signal: AbortSignal) => api<Listed[]>("games", undefined, signal);
const askRooms = (signal: AbortSignal) => api<RoomListed[]>("rooms", undefined, signal);

export function HomePage(): JSX.Element {
  useTitle("");
  const [attempt, problem] = useAttempt();
  const [games, rooms] = [useAnswer(askGames), useAnswer(askRooms)];
  const start = (game: string, seats: string[]) => () =>
    attempt(() => startGame(emptyRecord(presetsOf(game)[0]?.rules ?? ""), seats));
  return (
    <div class="page">
      <h1 class="hero">Games that cut up space</h1>
      <p class="lead">Three games of points and lines, judged exactly however far you zoom.</p>
      <GameCards
        actions={(game) => (
          <>
            <div class="row">
              <button type="button" class="primary" onClick={start(game, ["human", "engine:3"])}>
                Play the computer
              </button>
              <button type="button" onClick={start(game, ["human", "human"])}>
                Two players
              </button>
            </div>
            <div class="row links">
              <a href={`/new/${game}`}>Invite a friend, or change the rules</a>
              <a href={`/learn/${game}`}>Learn it</a>
            </div>
          </>
        )}
      />
      <Problem text={problem || games.problem} />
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
