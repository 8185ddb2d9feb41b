import type { JSX } from "preact";
import { shortScores } from "../games";
import type { Snapshot } from "../generated/Snapshot";
import { levelOf } from "../levels";
import { Mark } from "../scene/Mark";
import { SeatClock } from "./Clocks";
import type { Link } from "./connection";

const OCCUPANTS = { you: "you", person: "", computer: "computer", open: "open seat" };

interface Props {
  link: Link;
  table: Snapshot;
  /** The scores that the move in hand would give. */
  previewed: number[] | null;
}

/** The players, with their clocks, their scores as sums, and what each has left to play. */
export function Seats({ link, table, previewed }: Props): JSX.Element {
  const { summary, briefing } = table;
  const [scores, next] = [shortScores(summary.scores), previewed && shortScores(previewed)];
  const sharing = table.seats.filter((seat) => seat.occupant === "you").length > 1;
  return (
    <ol class="seats">
      {table.seats.map((seat, index) => {
        const [moving, name] = [summary.turn === index, summary.names[index]];
        const notes = [
          name !== seat.role && seat.role,
          !(sharing && seat.occupant === "you") && OCCUPANTS[seat.occupant],
          seat.computer && (levelOf(seat.computer)?.title ?? seat.computer),
          table.waiting && !seat.arrived && seat.occupant === "person" && "not here yet",
        ];
        const { sum, left } = briefing.seats[index] ?? {};
        const leading = moving || summary.winners.includes(index);
        return (
          <li
            key={seat.role}
            class={leading ? "seat lit" : "seat"}
            style={{ "--seat": `var(--seat-${index % 8})` }}
          >
            <Mark seat={index} size={20} />
            <span class="name">
              {name} <small>{notes.filter(Boolean).join(", ")}</small>
            </span>
            <SeatClock link={link} seat={index} />
            {sum && (
              <span class="score">
                <b>{scores[index]}</b>
                {next && next[index] !== scores[index] && <span class="next"> → {next[index]}</span>}
              </span>
            )}
            <small class="account">
              <span>{summary.turn !== null && left}</span>
              <span class="sum">{sum}</span>
            </small>
          </li>
        );
      })}
    </ol>
  );
}
