import type { JSX } from "preact";
import { CopyLink, NameForm } from "../Forms";
import type { Snapshot } from "../generated/Snapshot";
import { sharedLink } from "../welcome";
import { type Act, hasOccupant } from "./connection";

/** What the link that the visitor followed is good for. */
function Invited({
  table,
  onName,
}: {
  table: Snapshot;
  onName: (name: string) => Promise<void>;
}): JSX.Element {
  if (table.summary.turn === null) return <p>This game is over, so the invitation has lapsed.</p>;
  if (!hasOccupant(table, "open")) return <p>Every seat has been taken, so you are watching.</p>;
  return (
    <>
      <p>You are invited to play.</p>
      <NameForm verb="Take a seat" onName={onName} />
    </>
  );
}

/** The host's link for open seats, or the form that takes one. */
export function Invitation({ table, act }: { table: Snapshot; act: Act }): JSX.Element | null {
  const path = `/game/${table.id}`;
  const [invitation, seated] = [location.hash.slice(1), hasOccupant(table, "you")];
  if (invitation && !seated) {
    const join = async (name: string) => {
      await act({ type: "join", invitation, name, answers_offers: true });
      // The address bar is now safe to share with spectators.
      history.replaceState(null, "", path);
    };
    return (
      <div class="callout">
        <Invited table={table} onName={join} />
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
  if (!hasOccupant(table, "person")) return null;
  return (
    <details>
      <summary>{seated ? "Let others watch" : "You are watching"}</summary>
      <CopyLink label="Link for spectators" link={sharedLink(path)} />
    </details>
  );
}
