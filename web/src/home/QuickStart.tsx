import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../Forms";
import { emptyRecord, GAMES, presetsOf, startGame } from "../games";
import { useAttempt } from "../hooks";
import { LEVELS, levelOf, reachedLevel, reachLevel } from "../levels";

/** Ways into a game under its usual rules. */
export function QuickStart({ game }: { game: string }): JSX.Element {
  const [level, setLevel] = useState(() => reachedLevel(game));
  const [attempt, problem] = useAttempt(level.seat);
  const start = (seats: string[]) => () =>
    attempt(() => startGame(emptyRecord(presetsOf(game)[0]?.rules ?? ""), seats));
  const choose = (seat: string) => {
    const chosen = levelOf(seat) ?? level;
    reachLevel(game, chosen);
    setLevel(chosen);
  };
  const seats = [0, 1].map((seat) => (seat === GAMES[game]?.newcomer ? "human" : level.seat));
  return (
    <>
      <div class="row quick">
        <button type="button" class="primary" onClick={start(seats)}>
          Play the computer
        </button>
        <select
          aria-label="The computer's level"
          value={level.seat}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {LEVELS.map(({ seat, title }) => (
            <option key={seat} value={seat}>
              {title}
            </option>
          ))}
        </select>
        <button type="button" onClick={start(["human", "human"])}>
          Two players
        </button>
      </div>
      <Problem text={problem} />
      <div class="row links">
        <a href={`/new/${game}`}>Invite a friend, or change the rules</a>
        <a href={`/learn/${game}`}>Learn it</a>
      </div>
    </>
  );
}
