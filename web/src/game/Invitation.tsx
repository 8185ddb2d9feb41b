import type { JSX } from "preact";
import { CopyLink, NameForm } from "../Forms";
import type { Snapshot } from "../generated/Snapshot";
import { sharedLink } from "../welcome";
import type { Act } from "./connection";

/** The host's link for open seats, or the form that takes one. */
export function Invitation({ table, act }: { table: Snapshot; act: Act }): JSX.Element | null {
  const path = `/game/${table.id}`;
  const invitation = location.hash.slice(1);
  const holds = (occupant: string) => table.seats.some((seat) => seat.occupant === occupant);
  if (invitation && holds("open") && !holds("you")) {
    const join = async (name: string) => {
      await act({ type: "join", invitation, name });
      // The address bar is now safe to share with spectators.
      history.replaceState(null, "", path);
    };
    return (
      <div class="callout">
        <p>You are invited to play.</p>
        <NameForm verb="Take a seat" onName={join} />
      </div>
    );
  }
  if (table.invitation) {
    return (
      <div class="callout">
        <CopyLink
          label="Send this link to invite a player"
          link={sharedLink(`${path}#${table.invitation}`)}
        />
      </div>
    );
  }
  if (!holds("person")) return null;
  return (
    <details>
      <summary>{holds("you") ? "Let others watch" : "You are watching"}</summary>
      <CopyLink label="Link for spectators" link={sharedLink(path)} />
    </details>
  );
}
