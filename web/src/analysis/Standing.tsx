import type { JSX } from "preact";
import { shortScores } from "../games";
import { Mark } from "../scene/Mark";

/** The scores on one line, with the seat to move lit. */
export function Standing({
  names,
  scores = [],
  turn,
}: {
  names: string[];
  scores?: number[];
  turn: number | null;
}): JSX.Element {
  const shown = shortScores(scores);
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
          <b class="score">{shown[seat]}</b>
        </li>
      ))}
    </ol>
  );
}
