/** The rules that the form offers for each game. Any other is set in the rules' JSON. */

export type Rules = Record<string, unknown>;

export interface Field {
  key: string;
  label: string;
  /** A whole number, an exact number, a list of whole numbers, or one of some named values. */
  kind: "count" | "number" | "counts" | Record<string, string>;
  /** Keys whose defaults depend on this one. */
  resets?: string[];
}

const OPENING: Field = { key: "opening", label: "Moves dealt at random", kind: "count" };

export const FIELDS: Record<string, Field[]> = {
  regions: [
    { key: "players", label: "Players", kind: "count", resets: ["handicap"] },
    { key: "dimension", label: "Dimensions", kind: "count", resets: ["max_boundaries"] },
    { key: "moves_each", label: "Moves each", kind: "count" },
    OPENING,
    {
      key: "scoring",
      label: "A region goes to",
      kind: { exclusive: "All its points", majority: "Over half its points", plurality: "The most points" },
    },
    {
      key: "tally",
      label: "The result is",
      kind: {
        final: "The last score",
        mean_over_moves: "The mean over moves",
        mean_over_time: "The mean over time",
      },
    },
    { key: "move_seconds", label: "Seconds a move", kind: "number" },
    { key: "min_gap", label: "Least gap", kind: "number" },
  ],
  voronoi: [
    { key: "points", label: "Sites for each player", kind: "counts", resets: ["handicap"] },
    { key: "order", label: "Order", kind: { one_round: "One round", alternate: "Taking turns" } },
    {
      key: "metric",
      label: "Distance",
      kind: { euclidean: "Straight line", manhattan: "City blocks", geodesic: "Round obstacles" },
    },
    { key: "min_distance", label: "Least distance", kind: "number" },
    OPENING,
  ],
  give_take: [
    { key: "rounds", label: "Rounds Alice must last", kind: "count" },
    { key: "budget", label: "Pebbles for Alice to place", kind: "count", resets: ["pebbles"] },
  ],
};

/** The rules with one field changed. The server judges the value. */
export function withField(rules: Rules, { key, kind, resets = [] }: Field, text: string): Rules {
  const count = (word: string) => (/^\d+$/.test(word) ? Number(word) : word);
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const value = kind === "counts" ? words.map(count) : kind === "count" ? count(text.trim()) : text.trim();
  const dropped = Object.fromEntries(resets.map((name) => [name, undefined]));
  return { ...rules, ...dropped, [key]: words.length ? value : undefined };
}
