import type { JSX } from "preact";
import { shortScores } from "../games";
import type { Review } from "../generated/Review";
import { Mark } from "../scene/Mark";

interface Props {
  game: Review;
  /** After how many moves. By default, all. */
  at?: number;
  turn: number | null;
  /** Whether the game is to be played to its end, so that the moves left matter. */
  whole?: boolean;
}

/** The scores on one line, with the seat to move lit. */
export function Standing({ game, at = game.steps.length, turn, whole = true }: Props): JSX.Element {
  const { names, steps, briefing } = game;
  const isLast = at === steps.length;
  const shown = shortScores((isLast ? game.scores : steps[at - 1]?.scores) ?? []);
  const account = (seat: number) => {
    const { sum, handicap, left } = briefing.seats[seat] ?? {};
    const terms = isLast ? [sum, whole && left] : [handicap && `with ${handicap}`];
    return terms.filter(Boolean).join(", ");
  };
  return (
    <ol class="seats standing">
      {names.map((name, seat) => (
        <li
          key={seat}
          class={turn === seat ? "seat lit" : "seat"}
          style={{ "--seat": `var(--seat-${seat % 8})` }}
          aria-current={turn === seat}
        >
          <Mark seat={seat} size={14} />
          <span class="name">{name}</span>
          {briefing.seats[seat]?.sum && <b class="score">{shown[seat]}</b>}
          <small class="account">{account(seat)}</small>
        </li>
      ))}
    </ol>
  );
}
