import type { JSX } from "preact";
import { firstClick } from "../clicks";
import { NameForm, Problem } from "../Forms";
import { useAttempt } from "../hooks";
import type { RoomProps } from "./connection";

/** Where the visitor stands in a room, and the one thing that they can do next. */
export function Queue({ room, act }: RoomProps): JSX.Element {
  const { you, current } = room;
  const [attempt, problem] = useAttempt(you?.activity);
  const join = (name: string) => act({ type: "queue", name });
  if (you?.activity === "removed") return <p role="status">The teacher has removed you from this room.</p>;
  if (current) {
    return (
      <div class="row spread">
        <p>You are in a game.</p>
        <a class="button primary" href={`/game/${current.id}`}>
          Return to your game
        </a>
      </div>
    );
  }
  if (!you || (room.can_choose_name && !room.queued)) {
    return <NameForm required verb={room.owner ? "Play too" : "Join"} onName={join} />;
  }
  const waiting = room.paused
    ? "You are in the queue. The teacher has paused pairing."
    : "Waiting for an opponent…";
  const toggle = firstClick(() =>
    attempt(() => (room.queued ? act({ type: "leave_queue" }) : join(you.name))),
  );
  return (
    <>
      <div class="row spread">
        <p role="status">{room.queued ? waiting : "Ready for another game?"}</p>
        <button type="button" class={room.queued ? "" : "primary"} onClick={toggle}>
          {room.queued ? "Leave the queue" : "Next opponent"}
        </button>
      </div>
      <Problem text={problem} />
    </>
  );
}
