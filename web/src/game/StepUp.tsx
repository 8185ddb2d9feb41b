import type { JSX } from "preact";
import { Problem } from "../Forms";
import { startGame } from "../games";
import type { Snapshot } from "../generated/Snapshot";
import { useAttempt } from "../hooks";
import { levelAbove, reachLevel } from "../levels";

/** After a win over the computer: the same game and seat, against its next level. */
export function StepUp({ table: { seats, summary, record } }: { table: Snapshot }): JSX.Element | null {
  const [attempt, problem] = useAttempt();
  const [winner, ...tied] = summary.winners;
  const others = seats.filter((_, seat) => seat !== winner);
  const next = levelAbove(others[0]?.computer ?? null);
  const hasWon = winner !== undefined && seats[winner]?.occupant === "you" && !tied.length;
  if (!hasWon || !next || others.some((seat) => seat.computer !== others[0]?.computer)) return null;
  const start = () => {
    const { partita, rules, clock } = JSON.parse(record);
    reachLevel(summary.game, next);
    const kinds = seats.map((_, seat) => (seat === winner ? "human" : next.seat));
    return startGame(JSON.stringify({ partita, rules, clock }), kinds);
  };
  return (
    <div class="step-up">
      <button type="button" class="primary" onClick={() => attempt(start)}>
        Step up a level: {next.title}
      </button>
      <Problem text={problem} />
    </div>
  );
}
