/** The made-up studies that the page offers. */

import islandHomes from "../../../examples/sites/homes.csv?raw";
import island from "../../../examples/sites/island.geojson?raw";
import shops from "../../../examples/sites/shops.csv?raw";
import clinics from "../../../examples/town/clinics.csv?raw";
import townHomes from "../../../examples/town/homes.csv?raw";
import lots from "../../../examples/town/lots.csv?raw";
import streets from "../../../examples/town/streets.geojson?raw";
import type { MapRole } from "../generated/MapRole";
import { type Choices, DEFAULTS } from "./choices";

export interface Example {
  title: string;
  files: [role: MapRole, name: string, text: string][];
  choices: Choices;
}

export const EXAMPLES: Example[] = [
  {
    title: "Clinics in a town",
    files: [
      ["roads", "streets.geojson", streets],
      ["sites", "clinics.csv", clinics],
      ["demand", "homes.csv", townHomes],
      ["candidates", "lots.csv", lots],
    ],
    choices: {
      ...DEFAULTS,
      question: "cover",
      travel: "walk",
      reach: { ...DEFAULTS.reach, metres: 600 },
      count: 3,
      curve: true,
    },
  },
  {
    title: "Shops on an island",
    files: [
      ["region", "island.geojson", island],
      ["sites", "shops.csv", shops],
      ["demand", "homes.csv", islandHomes],
    ],
    choices: DEFAULTS,
  },
];
