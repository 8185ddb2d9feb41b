// A starter bot for regions, and for Voronoi on a box or a torus: it tries a few random moves and plays
// the one that scores best.
//
//   partita bot check 'node bot.mjs'
//   partita match regions --seat 'exec:node bot.mjs' --seat random

import { createInterface } from "node:readline";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const receive = async () => JSON.parse((await lines.next()).value ?? "null");
const send = (message) => console.log(JSON.stringify(message));

// Coordinates are exact strings, such as "0.25" or "1/3".
const number = (text) => text.split("/").reduce((top, bottom) => top / bottom);

/** A random move, which may be illegal. */
function guess(rules) {
  if (rules.game === "voronoi") {
    const sides = rules.board.box ?? rules.board.torus;
    return `point ${sides.map((side) => (Math.random() * number(side)).toPrecision(6)).join(" ")}`;
  }
  const [word, length] = Math.random() < 0.5 ? ["point", rules.dimension] : ["boundary", rules.dimension + 1];
  return `${word} ${Array.from({ length }, () => (2 * Math.random() - 1).toFixed(6)).join(" ")}`;
}

async function choose({ rules, seat }, turn) {
  const deadline = Date.now() + turn.ms_left / 2;
  let best = { play: guess(rules), lead: -Infinity };
  for (let tries = 0; tries < 20 && Date.now() < deadline; tries++) {
    const play = guess(rules);
    send({ type: "try", play });
    const { state } = await receive();
    const lead = state ? 2 * state.scores[seat] - state.scores.reduce((a, b) => a + b) : -Infinity;
    if (lead > best.lead) best = { play, lead };
  }
  return best.play;
}

let start;
for (let message = await receive(); message; message = await receive()) {
  if (message.type === "start") {
    start = message;
    send({ type: "ready", name: "JavaScript starter" });
  } else if (message.type === "turn") {
    send({ type: "move", play: await choose(start, message), nudge: true });
  }
}
