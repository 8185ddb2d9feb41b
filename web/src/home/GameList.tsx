import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { GAMES, shortScores } from "../games";
import type { Listed } from "../generated/Listed";
import { Mark } from "../scene/Mark";
import { Thumbnail } from "../scene/Thumbnail";

interface Props {
  games: Listed[];
  page?: number;
  /** What stands under the game with an id. */
  footer?: (id: string) => ComponentChildren;
}

/** Games as small boards, `page` at a time. */
export function GameList({ games, page = 10, footer }: Props): JSX.Element {
  const [count, setCount] = useState(page);
  return (
    <>
      <ul class="game-list">
        {games.slice(0, count).map(({ id, record, summary, your_turn: yourTurn }) => (
          <li key={id}>
            <a href={`/game/${id}`}>
              <Thumbnail record={record} width={260} />
              <b>{GAMES[summary.game]?.title}</b>
              {shortScores(summary.scores).map((score, seat) => (
                <span key={seat} class="player">
                  <Mark seat={seat} size={12} />
                  <span>{summary.names[seat]}</span>
                  {score}
                </span>
              ))}
              <small class={yourTurn ? "due" : ""}>{yourTurn ? "Your move." : summary.status}</small>
            </a>
            {footer?.(id)}
          </li>
        ))}
      </ul>
      {games.length > count && (
        <button type="button" onClick={() => setCount(count + 2 * page)}>
          Show more
        </button>
      )}
    </>
  );
}
