import type { JSX } from "preact";
import { firstClick } from "../clicks";
import { CopyLink, Problem } from "../Forms";
import { useAttempt } from "../hooks";
import { sharedLink } from "../welcome";
import { Boards } from "./Boards";
import type { RoomProps } from "./connection";
import { Queue } from "./Queue";
import { Register } from "./Register";

/** A room as its teacher sees it. */
export function Desk({ id, room, act }: RoomProps & { id: string }): JSX.Element {
  const [attempt, problem] = useAttempt();
  const pause = firstClick(() => attempt(() => act({ type: "pause", paused: !room.paused })));
  return (
    <div class="desk">
      <div>
        <div class="callout">
          <CopyLink label="Give this link to the class" link={sharedLink(`/room/${id}`)} />
          <div class="row">
            <button type="button" class={room.paused ? "primary" : ""} onClick={pause}>
              {room.paused ? "Resume pairing" : "Pause pairing"}
            </button>
            <a class="button" href={`/room/${id}/standings`} target="_blank" rel="noopener">
              Standings for a projector
            </a>
            <a class="button" href={`/api/rooms/${id}/results.csv`} download>
              Download the results
            </a>
          </div>
          {room.paused && <p role="status">Pairing is paused. Games that have started go on.</p>}
          <Problem text={problem} />
          <details open={room.you !== null}>
            <summary>Play a game yourself</summary>
            <Queue room={room} act={act} />
          </details>
        </div>
        <h2>The class</h2>
        <Register room={room} act={act} />
      </div>
      <div>
        <h2>Every board</h2>
        <Boards room={room} act={act} />
      </div>
    </div>
  );
}
