import type { JSX } from "preact";
import { shortScores } from "../games";
import type { Snapshot } from "../generated/Snapshot";
import { useTicks } from "../hooks";
import { Mark } from "../scene/Mark";
import type { Link } from "./connection";

const OCCUPANTS = { you: "you", person: "", computer: "computer", open: "open seat" };

function Time({ ms }: { ms: number }): JSX.Element {
  const seconds = Math.max(0, ms) / 1000;
  const whole = `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  return (
    <span class={seconds < 10 ? "clock low" : "clock"} role="timer">
      {seconds < 10 ? `${whole}.${Math.floor((seconds % 1) * 10)}` : whole}
    </span>
  );
}

interface Props {
  link: Link;
  table: Snapshot;
  /** The scores that the move in hand would give. */
  previewed: number[] | null;
}

/** The players, with their scores and clocks. */
export function Seats({ link, table, previewed }: Props): JSX.Element {
  const { summary, clocks, ms_left: msLeft } = table;
  const running = msLeft !== null && link.online;
  useTicks(running ? 100 : null);
  const spent = running ? performance.now() - link.heardAt : 0;
  const [scores, next] = [shortScores(summary.scores), previewed && shortScores(previewed)];
  const sharing = table.seats.filter((seat) => seat.occupant === "you").length > 1;
  return (
    <ol class="seats">
      {table.seats.map((seat, index) => {
        const [moving, name] = [summary.turn === index, summary.names[index]];
        const clock = moving && msLeft !== null ? msLeft - spent : clocks?.[index];
        const notes = [
          name !== seat.role && seat.role,
          !(sharing && seat.occupant === "you") && OCCUPANTS[seat.occupant],
          table.waiting && !seat.arrived && seat.occupant === "person" && "not here yet",
        ];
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
            {clock !== undefined && <Time ms={clock} />}
            <span class="score">
              <b>{scores[index]}</b>
              {next && next[index] !== scores[index] && <span class="next"> → {next[index]}</span>}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
