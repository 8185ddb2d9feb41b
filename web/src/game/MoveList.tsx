import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Mark } from "../scene/Mark";

interface Props {
  moves: string[];
  seats: number[];
  /** How many of the first moves were dealt at random. */
  dealt: number;
  /** How many moves the board shows. */
  at: number;
  onLook: (at: number) => void;
  /** A short note for each move, such as what it lost. */
  notes?: (string | undefined)[];
}

export function MoveList({ moves, seats, dealt, at, onLook, notes }: Props): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Only the list scrolls. `scrollIntoView` would move a phone's whole page away from the board.
    const [box, row] = [list.current, list.current?.children[at - 1]];
    if (box && row instanceof HTMLElement) box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }, [at]);
  return (
    <ol class="moves" ref={list} aria-label="Moves">
      {moves.map((move, index) => (
        <li key={index}>
          <button
            type="button"
            aria-current={index + 1 === at}
            title={move}
            onClick={() => onLook(index + 1)}
          >
            <span class="number">{index + 1}</span>
            <Mark seat={seats[index] ?? 0} size={12} />
            <span class="text">{move}</span>
            {index < dealt && <span class="dealt">dealt</span>}
            {notes?.[index] && <span class="problem">{notes[index]}</span>}
          </button>
        </li>
      ))}
    </ol>
  );
}
