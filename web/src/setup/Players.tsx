import type { JSX } from "preact";
import { LEVELS } from "../levels";
import { Mark } from "../scene/Mark";

const PLAYERS = {
  human: "At this screen",
  invite: "A friend or a bot, by link",
  ...Object.fromEntries(LEVELS.map(({ seat, title }) => [seat, `Computer: ${title}`])),
  greedy: "Computer: greedy",
  random: "Computer: random",
};

interface Props {
  roles: string[];
  seats: string[];
  onSeats: (seats: string[]) => void;
}

/** Who takes each seat. */
export function Players({ roles, seats, onSeats }: Props): JSX.Element {
  return (
    <>
      {roles.map((role, seat) => (
        <label key={role} class="field">
          <span>
            <Mark seat={seat} size={12} /> {role}
          </span>
          <select
            value={seats[seat]}
            onChange={(event) => onSeats(seats.with(seat, event.currentTarget.value))}
          >
            {Object.entries(PLAYERS).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </label>
      ))}
    </>
  );
}
