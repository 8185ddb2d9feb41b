import type { ComponentChildren, JSX } from "preact";
import { GAMES } from "../games";
import { Thumbnail } from "../scene/Thumbnail";

/** A card for each game, with its picture, its sentence and what can be done with it. */
export function GameCards({ actions }: { actions: (game: string) => ComponentChildren }): JSX.Element {
  return (
    <div class="cards">
      {Object.entries(GAMES).map(([game, { title, sentence, sample }]) => (
        <section key={game} class="card" aria-label={title}>
          <Thumbnail record={sample} />
          <h2>{title}</h2>
          <p>{sentence}</p>
          {actions(game)}
        </section>
      ))}
    </div>
  );
}
