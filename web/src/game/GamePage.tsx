import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { movesOf } from "../board/position";
import { GAMES, shortScores } from "../games";
import type { Snapshot } from "../generated/Snapshot";
import { useTitle } from "../router";
import { TimeLimits } from "./Clocks";
import { Controls } from "./Controls";
import { useConnection } from "./connection";
import "./game.css";
import { Invitation } from "./Invitation";
import { MoveList } from "./MoveList";
import { RulesInForce } from "./RulesInForce";
import { ScoreChart } from "./ScoreChart";
import { Seats } from "./Seats";
import { StepUp } from "./StepUp";

function isYourTurn({ seats, summary: { turn }, waiting }: Snapshot): boolean {
  return turn !== null && seats[turn]?.occupant === "you" && !waiting;
}

function status(table: Snapshot): string {
  const { seats, summary, waiting } = table;
  if (waiting) return "The clocks start when everyone is here.";
  const alone = seats.filter((seat) => seat.occupant === "you").length === 1;
  if (isYourTurn(table) && alone) return "Your move.";
  const thinking = summary.turn !== null && seats[summary.turn]?.occupant === "computer";
  return thinking ? "The computer is thinking…" : summary.status;
}

/** The last move and the scores, for a screen reader. */
function announcement(table: Snapshot, moves: string[]): string {
  const { names, scores } = table.summary;
  const last = table.steps.at(-1);
  const standing = shortScores(scores).map((score, seat) => `${names[seat]} ${score}`);
  const verb = moves.length > table.briefing.dealt ? "played" : "was dealt";
  const made = last ? `${names[last.seat]} ${verb} ${moves.at(-1)}. ` : "";
  return `${made}${standing.join(", ")}. ${status(table)} ${table.briefing.outcome ?? ""}`;
}

export function GamePage({ id }: { id: string }): JSX.Element {
  const [link, act] = useConnection(id);
  const [previewed, setPreviewed] = useState<number[] | null>(null);
  // An earlier position that is being looked at, until the game moves on.
  const [looking, setLooking] = useState<{ at: number; revision: number } | null>(null);
  const { table } = link;
  const game = table && GAMES[table.summary.game];
  useTitle(table && game ? `${isYourTurn(table) ? "Your move · " : ""}${game.title}` : "");
  if (!table || !game) return <h1 class="page">{link.problem ?? "Opening the game…"}</h1>;

  const { record, revision, summary, steps, briefing } = table;
  const moves = movesOf(record);
  const at = looking?.revision === revision && looking.at < moves.length ? looking.at : null;
  const look = (moment: number) => setLooking({ at: moment, revision });
  const play = (text: string) => act({ type: "move", play: text, revision });
  const remark = table.remark && `Last move: ${table.remark}`;
  const idle = at === null ? remark : `After move ${at}. Choose the last move to come back.`;
  return (
    <div class="with-panel game">
      <Board
        source={{ record, at }}
        onPlay={isYourTurn(table) && at === null ? play : undefined}
        onPreview={setPreviewed}
        idle={idle ?? ""}
      />
      <div class="panel">
        <div class="heading">
          <h1>{game.title}</h1>
          <p class="goal">{briefing.goal}</p>
        </div>
        <div class={summary.turn === null ? "headline ended" : "headline"}>
          <p class={summary.turn === null ? "status over" : "status"}>
            {link.online ? status(table) : "Reconnecting…"}
          </p>
          <p class="outcome">{summary.turn === null ? briefing.outcome : briefing.progress}</p>
        </div>
        <StepUp table={table} />
        <Seats link={link} table={table} previewed={previewed} />
        <TimeLimits link={link} />
        <Invitation table={table} act={act} />
        <Controls table={table} act={act} />
        {remark && isYourTurn(table) && <p class="remark">{remark}</p>}
        <MoveList
          moves={moves}
          seats={steps.map((step) => step.seat)}
          dealt={briefing.dealt}
          at={at ?? moves.length}
          onLook={look}
        />
        <RulesInForce briefing={briefing} open={moves.length <= briefing.dealt + 4} />
        <ScoreChart steps={steps} names={summary.names} at={at ?? moves.length} />
        <p class="spoken" aria-live="polite">
          {announcement(table, moves)}
        </p>
      </div>
    </div>
  );
}
