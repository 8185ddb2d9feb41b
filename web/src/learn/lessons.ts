/** For each game, a short tutorial and then its theorem. The server judges every step. */

import { recordOf, TRIANGLE } from "../analysis/study";
import type { Insight } from "../generated/Insight";
import type { Review } from "../generated/Review";
import { BY_TOUCH, PRESS } from "../pointer";

export interface Step {
  title: string;
  text: string;
  record: string;
  /** The learner's seat. The engine takes the other, unless this is `"both"`. */
  seat: number | "both";
  /** How many moves the learner has, where the step ends before the game does. */
  moves?: number;
  /** Whether the learner did it. By default: whether they won. */
  goal?: (game: Review) => boolean;
  /** The move that does it. Without one the engine is asked, which plays only to win. */
  solution?: string;
  /** Said when they did. */
  moral: string;
  insight?: Insight;
  /** Whether to show what the theorem says of the board. */
  theory?: boolean;
  /** A step of its own kind comes first, and makes the record. */
  prelude?: "aspect" | "pebble";
}

const THEN_PLAY = BY_TOUCH ? ", and press Play" : "";
const DRAG = BY_TOUCH ? "choose Boundary and drag" : "drag";

const regions = (moves: string[], rules: object = {}) => recordOf({ game: "regions", ...rules }, moves);
const finished = (game: Review) => game.turn === null;
const boundaries = (count: number) => (game: Review) => game.record.split('"boundary ').length > count;

/** Wilma's even row of three on a rectangle of a given aspect. */
export function row(aspect: string): string {
  const sites = ["1/6", "1/2", "5/6"].map((x) => `point ${x} ${aspect}/2`);
  return recordOf({ game: "voronoi", board: { box: [1, aspect] }, points: [3, 3] }, sites);
}

const FOUR = ["point -1 0.5", "point -0.8 -0.6", "point 0.9 0.7", "point 1 -0.5"];

export const LESSONS: Record<string, { tutorial: Step[]; theorem: Step[] }> = {
  regions: {
    tutorial: [
      {
        title: "Hold a region",
        text: `With no boundaries, the whole plane is one region. ${PRESS} anywhere to place a point in it${THEN_PLAY}.`,
        record: regions([]),
        seat: 0,
        moves: 1,
        goal: ({ scores }) => scores[0] === 1,
        solution: "point 0 0",
        moral: "All the points in the region are yours, so it scores 1.",
      },
      {
        title: "Spoil one",
        text: "You are Orange. A region with points of both players scores for nobody. Take Blue's score away.",
        record: regions(["point -0.6 0.3", "boundary 1 0.2 0", "boundary 0.1 1 -0.5"]),
        seat: 1,
        moves: 1,
        goal: ({ scores }) => scores[0] === 0,
        solution: "point -0.3 0.7",
        moral: "A shared region turns grey. It counts again only if a boundary parts the points.",
      },
      {
        title: "Cut",
        text: `In place of a point you may ${DRAG} to draw a boundary. As Blue, draw one that gives you two regions at once.`,
        record: regions([...FOUR, "boundary 1 0.1 0.05", "point 0.2 -1.1"]),
        seat: 0,
        moves: 1,
        goal: ({ scores }) => scores[0] === 2,
        solution: "boundary 0.01 1 0.02",
        moral: "A boundary runs on for ever, so one cut can free many points, your opponent's too.",
      },
      {
        title: "Finish a game",
        text: "You are Orange, and each player has three moves left. Whoever holds more regions at the end wins.",
        record: regions([...FOUR, "boundary 1 0.1 0.05", "point 0.2 -1.1"], { moves_each: 6 }),
        seat: 1,
        goal: finished,
        moral: "That is the whole game.",
      },
    ],
    theorem: [
      {
        title: "How many regions?",
        text: "Draw four boundaries, anywhere, and watch the count. Each must cross all the others, since parallels are illegal.",
        record: regions([]),
        seat: "both",
        moves: 4,
        theory: true,
        goal: boundaries(4),
        moral:
          "1, 2, 4, 7, 11, however you draw them. The k-th line is cut into k pieces, and each piece splits one region.",
      },
      {
        title: "One dimension up",
        text: "Now draw four planes, by dragging in the slice. Move the slice and change the tilt between them.",
        record: regions([], { dimension: 3 }),
        seat: "both",
        moves: 4,
        theory: true,
        goal: boundaries(4),
        moral:
          "1, 2, 4, 8, 15. The older planes cut a new one as lines cut a plane, so it adds 1, 2, 4, 7 regions. In d dimensions, b boundaries make C(b, 0) + … + C(b, d).",
      },
    ],
  },
  voronoi: {
    tutorial: [
      {
        title: "Own what is nearest",
        text: `You are Barney, and every spot belongs to the nearest site. ${BY_TOUCH ? "Tap or drag" : "Move the mouse"} to see what you would take, and place a site that takes more than half.`,
        record: recordOf({ game: "voronoi", points: [1, 1] }, ["point 0.3 0.4"]),
        seat: 1,
        moral: "The border runs halfway between the two sites.",
      },
      {
        title: "Hold the centre",
        text: "Now Wilma stands in the middle. Take at least 47% of the board.",
        record: recordOf({ game: "voronoi", points: [1, 1] }, ["point 0.5 0.5"]),
        seat: 1,
        goal: ({ scores }) => (scores[1] ?? 0) >= 0.47,
        moral:
          "Close beside her you get almost half of her land, but never more. With one site each, Wilma wins.",
      },
      {
        title: "Take turns",
        text: "Play three sites each against the computer. The larger area wins.",
        record: recordOf({ game: "voronoi", points: [3, 3], order: "alternate", min_distance: 0.08 }),
        seat: 1,
        goal: finished,
        moral: "In the one-round game that follows, Wilma places all her sites before Barney places any.",
      },
    ],
    theorem: [
      {
        title: "Anything but a grid loses",
        text: "These cells are lopsided about their sites. Stand close beside each site on its heavier side, and win. The heat map is darkest where a site gains most.",
        record: recordOf({ game: "voronoi", points: [2, 2] }, ["point 0.2 0.3", "point 0.8 0.6"]),
        seat: 1,
        insight: "heat",
        moral: "So Wilma's only hope is a grid, where every cell is symmetric about its site.",
      },
      {
        title: "Drag the aspect",
        text: "Wilma plays an even row of three, and you see Barney's best reply. Drag the aspect past √2/3, and then beat the row yourself: one site above or below the middle one, and two right beside the outer ones.",
        record: row("0.30"),
        seat: 1,
        prelude: "aspect",
        insight: "heat",
        theory: true,
        moral:
          "Past √2/n, a site off the row takes more than half a cell, and the other sites take almost half a cell each.",
      },
    ],
  },
  give_take: {
    tutorial: [
      {
        title: "Answer a line",
        text: "You are Alice, and Bob has named the thick line. Every cell on the side you pick loses a pebble, and every other cell gains one. Pick the side that empties no cell.",
        record: recordOf({ ...TRIANGLE, rounds: 1 }, ["line 2"]),
        seat: 0,
        moral: "A cell with one pebble can give no more.",
      },
      {
        title: "Name a line",
        text: "You are Bob. Name a line that has a single pebble on each of its sides, so that Alice has no safe answer.",
        record: recordOf({ ...TRIANGLE, pebbles: { ...TRIANGLE.pebbles, "++-": 1 }, rounds: 1 }),
        seat: 1,
        moral: "Whichever side she picks, a cell is emptied.",
      },
      {
        title: "Last four rounds",
        text: "You are Alice again. There are just enough pebbles, if you keep the weak cells on the side that gains.",
        record: recordOf({ ...TRIANGLE, rounds: 4 }),
        seat: 0,
        moral: "She could go on like this for ever.",
      },
    ],
    theorem: [
      {
        title: "The autopilot",
        text: "Each cell has one pebble more than the number of lines between it and a home. Take from the side that home is not on, and home hops over the line while the pattern stays true. Home starts in the middle. Last six rounds.",
        record: recordOf({ ...TRIANGLE, rounds: 6 }),
        seat: 0,
        insight: "verdict",
        theory: true,
        moral:
          "The cheapest such pattern takes f pebbles: one for each cell, and for each line one for every cell on its smaller side.",
      },
      {
        title: "Take one pebble away",
        text: `${PRESS} any cell with more than one pebble. Then defend as Alice, or watch.`,
        record: recordOf({ ...TRIANGLE, rounds: 60 }),
        seat: 0,
        prelude: "pebble",
        insight: "verdict",
        theory: true,
        goal: ({ winners }) => winners[0] === 1,
        moral: "With fewer than f pebbles Bob wins, however they are placed and however Alice plays.",
      },
    ],
  },
};
