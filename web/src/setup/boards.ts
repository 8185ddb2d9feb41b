/** The boards that the form offers for Voronoi. Each is only a start: its sides or corners can be changed. */

import { presetsOf } from "../games";
import { listOf, parseRules, type Rules } from "./rules";

const ring = (text: string) => text.split(", ").map((corner) => corner.split(" ").map(Number));

const PLAIN: Record<string, Rules> = {
  Rectangle: { box: [1, 1] },
  Torus: { torus: [1, 1] },
  Polygon: { polygon: ring("0 0, 6 0, 6 2, 4 2, 4 4, 0 4"), holes: [ring("1 1, 3 1, 3 2, 2 3, 1 3")] },
  Segment: { box: [1] },
  Circle: { torus: [1] },
  "Box in space": { box: [1, 1, 1] },
  "Torus in space": { torus: [1, 1, 1] },
};

/** By title: the plain boards, and then the polygons of the presets. */
export function boards(): Record<string, Rules> {
  const drawn = presetsOf("voronoi").flatMap(({ name, rules }) => {
    const board: Rules = Object(parseRules(rules)?.board);
    return board.polygon ? [[`Polygon: ${name.replace("voronoi-", "")}`, board]] : [];
  });
  return { ...PLAIN, ...Object.fromEntries(drawn) };
}

/** The title of a board, or of its kind. */
export function boardTitle(board: Rules): string {
  const same = Object.entries(boards()).find(([, known]) => JSON.stringify(known) === JSON.stringify(board));
  if (same || board.polygon) return same?.[0] ?? "Polygon";
  const dimension = listOf(board.torus ?? board.box).length || 2;
  const kinds = board.torus
    ? ["Circle", "Torus", "Torus in space"]
    : ["Segment", "Rectangle", "Box in space"];
  return kinds[Math.min(dimension, kinds.length) - 1] ?? "";
}
