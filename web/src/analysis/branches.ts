/** A game with the branches tried in it, and the address that holds them all. */

import { movesOf } from "../board/position";
import { analysisLink } from "../games";
import type { Review } from "../generated/Review";
import { continued, review } from "./study";

export interface Study {
  /** The game itself, and then each branch as a whole game. */
  lines: [Review, ...Review[]];
  /** The line on the board, and how many of its moves are shown. */
  line: number;
  at: number;
}

/** How many moves a branch shares with the game. */
export function sharedMoves(game: Review, branch: Review): number {
  const [moves, own] = [movesOf(game.record), movesOf(branch.record)];
  const first = own.findIndex((move, index) => move !== moves[index]);
  return first < 0 ? own.length : first;
}

/** A branch is written as the count of shared moves and then its own, with semicolons between. */
export function studyLink({ lines: [game, ...branches], line, at }: Study): string {
  const written = branches.map((branch) => {
    const shared = sharedMoves(game, branch);
    return ["branch", [shared, ...movesOf(branch.record).slice(shared)].join(";")];
  });
  const more = new URLSearchParams([...written, ["line", String(line)]]);
  return analysisLink(game.record, at) + (branches.length ? `&${more}` : "");
}

/** The study in the part of the address after `#`, if there is one. */
export async function linkedStudy(signal: AbortSignal): Promise<Study | null> {
  const link = new URLSearchParams(location.hash.slice(1));
  const record = link.get("record");
  if (!record) return null;
  const game = await review(record, signal);
  const lines: Study["lines"] = [game];
  for (const branch of link.getAll("branch")) {
    const [shared, ...plays] = branch.split(";");
    lines.push(await review(continued(game, Number(shared), plays), signal));
  }
  const asked = Number(link.get("line"));
  const line = lines[asked] ? asked : 0;
  return { lines, line, at: Number(link.get("at") || (lines[line] ?? game).steps.length) };
}
