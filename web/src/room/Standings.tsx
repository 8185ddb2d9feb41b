import type { JSX } from "preact";
import type { RoomShown } from "../generated/RoomShown";
import type { Tally } from "../generated/Tally";
import { sharedLink } from "../welcome";

export function resultsOf({ wins, draws, losses }: Tally): string {
  return `${wins}–${draws}–${losses}`;
}

/** The live standings, in type for the back of a classroom. It has no controls, and no pupil who was removed. */
export function Standings({ id, room }: { id: string; room: RoomShown }): JSX.Element {
  const members = room.members.filter((member) => member.activity !== "removed");
  const place = (points: number) => 1 + members.findIndex((member) => member.tally.points === points);
  return (
    <>
      <p class="lead">
        Join at <a href={`/room/${id}`}>{sharedLink(`/room/${id}`)}</a>
      </p>
      {room.paused && <p class="lead">Pairing is paused.</p>}
      <ol class="standings" aria-label="Standings">
        {members.map(({ id: member, name, tally }) => (
          <li key={member}>
            <span class="place">{place(tally.points)}</span> <span class="pupil">{name}</span>{" "}
            <small>{resultsOf(tally)}</small> <b>{tally.points}</b>
          </li>
        ))}
      </ol>
      <p class="key">
        {members.length > 0
          ? "Games won, drawn and lost, then points: one for a win and a half for a draw."
          : "Nobody has joined yet."}
      </p>
    </>
  );
}
