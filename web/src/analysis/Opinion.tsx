import type { JSX } from "preact";
import type { Advice } from "../generated/Advice";
import { signed } from "./study";

interface Props {
  advice?: Advice;
  names: string[];
  turn: number;
  onPlay: (plays: string[]) => void;
}

/** The engine's evaluation, its reason, and its best lines, each of which can be played. */
export function Opinion({ advice, names, turn, onPlay }: Props): JSX.Element {
  if (!advice?.play) return <p class="callout opinion">The engine is thinking…</p>;
  const { play, why, lead, lines } = advice;
  const shown = lines.length ? lines.slice(0, 3) : [{ moves: [play], lead: null }];
  const own = lines[0]?.lead ?? (lead === null ? null : turn === 0 ? lead : -lead);
  return (
    <section class="callout opinion" aria-label="The engine">
      <p>
        {own !== null && (
          <b>
            {names[turn]} {signed(own)}.{" "}
          </b>
        )}
        {why}
      </p>
      {shown.map((line, index) => (
        <button
          key={index}
          type="button"
          title={line.moves.join("\n")}
          onClick={() => onPlay(line.moves.slice(0, 1))}
        >
          <b>{line.lead === null ? "Hint" : signed(line.lead)}</b>
          <span>{line.moves.join(", ")}</span>
        </button>
      ))}
    </section>
  );
}
