import type { JSX } from "preact";
import { movesOf } from "../board/position";
import { firstClick } from "../clicks";
import { Mark } from "../scene/Mark";
import { type ControlProps, holds, namesOf } from "./connection";

import { Prompt } from "./Prompt";

/** A request for a takeback, with every move that it would undo. */
export function TakebackRequest({ table, send }: ControlProps): JSX.Element | null {
  const { takeback, revision, steps, summary } = table;
  if (!takeback) return null;
  const moves = movesOf(table.record);
  const undone = steps.map(({ seat }, index) => ({ seat, index })).slice(takeback.to);
  const [asking, asked] = [
    holds(table, takeback.asker),
    takeback.undecided.some((seat) => holds(table, seat)),
  ];
  const answer = (agree: boolean) => firstClick(() => send({ type: "consent", agree, revision }));
  return (
    <Prompt asked={asked}>
      <p>
        {asking ? "You ask" : `${summary.names[takeback.asker]} asks`} to undo{" "}
        {undone.length === 1 ? "this move" : `these ${undone.length} moves`}:
      </p>
      <ol class="undone">
        {undone.map(({ seat, index }) => (
          <li key={index}>
            {index + 1}. <Mark seat={seat} size={12} /> {summary.names[seat]}: <code>{moves[index]}</code>
          </li>
        ))}
      </ol>
      {asked ? (
        <div class="row">
          <button type="button" class="primary" onClick={answer(true)}>
            Allow
          </button>
          <button type="button" onClick={answer(false)}>
            Decline
          </button>
        </div>
      ) : (
        <div class="row spread">
          <p>Waiting for {namesOf(table, takeback.undecided)}.</p>
          {asking && (
            <button type="button" onClick={answer(false)}>
              Withdraw
            </button>
          )}
        </div>
      )}
    </Prompt>
  );
}
