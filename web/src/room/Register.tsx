import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { firstClick } from "../clicks";
import { Dialog } from "../Dialog";
import { Problem } from "../Forms";
import type { MemberShown } from "../generated/MemberShown";
import { useAttempt } from "../hooks";
import type { RoomProps } from "./connection";
import { resultsOf } from "./Standings";

const ACTIVITIES = { idle: "here", queued: "in the queue", playing: "playing", removed: "removed" };

function whereabouts({ activity, present }: MemberShown): string {
  if (present || activity === "removed") return ACTIVITIES[activity];
  return activity === "playing" ? "away, in a game" : "away";
}

/** Everyone who has joined, by name so that the rows keep still, with what the teacher can do about each. */
export function Register({ room, act }: RoomProps): JSX.Element {
  const [attempt, problem] = useAttempt();
  const [renaming, setRenaming] = useState<{ member: MemberShown; name: string } | null>(null);
  const [removing, setRemoving] = useState<MemberShown | null>(null);
  const members = room.members.toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  if (members.length === 0) return <p class="lead">Nobody has joined yet.</p>;
  return (
    <>
      <table class="register">
        <thead>
          <tr>
            <th scope="col">Name</th>
            <th scope="col">
              <abbr title="Won, drawn, lost">W–D–L</abbr>
            </th>
            <th scope="col">
              <span class="spoken">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {members.map((member) => {
            const { id, name } = member;
            const [verb, change] =
              member.activity === "removed"
                ? ["Readmit", () => attempt(() => act({ type: "readmit", member: id }))]
                : ["Remove", () => setRemoving(member)];
            return (
              <tr key={id}>
                <th scope="row">
                  {name} <small>{whereabouts(member)}</small>
                </th>
                <td>{resultsOf(member.tally)}</td>
                <td>
                  <button
                    type="button"
                    aria-label={`Rename ${name}`}
                    onClick={() => setRenaming({ member, name })}
                  >
                    Rename
                  </button>
                  <button type="button" aria-label={`${verb} ${name}`} onClick={firstClick(change)}>
                    {verb}
                  </button>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <Problem text={problem} />
      {renaming && (
        <Dialog
          title={`Rename ${renaming.member.name}`}
          verb="Rename"
          onConfirm={() => act({ type: "rename", member: renaming.member.id, name: renaming.name })}
          onClose={() => setRenaming(null)}
        >
          <label class="field">
            New name
            <input
              required
              maxLength={40}
              value={renaming.name}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setRenaming({ ...renaming, name: event.currentTarget.value })}
            />
          </label>
          <p>It replaces the old name in every game, and they cannot change it.</p>
        </Dialog>
      )}
      {removing && (
        <Dialog
          final
          title={`Remove ${removing.name}?`}
          verb="Yes, remove"
          onConfirm={() => act({ type: "remove", member: removing.id })}
          onClose={() => setRemoving(null)}
        >
          <p>
            They are not paired again unless you readmit them. A game that they are playing is void, and their
            finished games stand.
          </p>
        </Dialog>
      )}
    </>
  );
}
