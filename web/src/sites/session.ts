/** The study in hand, with every way to change it. It outlives a visit to another page, and a reload. */

import { useLayoutEffect, useReducer } from "preact/hooks";
import type { MapRole } from "../generated/MapRole";
import { newestOnly } from "../scene/newest";
import { type Choices, type Choose, DEFAULTS, OF_SITES, TRAVELS } from "./choices";
import type { Example } from "./examples";
import { causeOf, upload } from "./files";
import type { Study } from "./inquiry";
import { changed, inRole, type Layer, type NamedColumns, withLayers, withRole } from "./layers";
import { newLayer, read, surveyed } from "./reading";
import { restore, save } from "./storage";

/** The choices for other layers: without those that were about the old ones, and using a new way to travel. */
function carried({ layers: before, choices: old }: Study, layers: Layer[]): Choices {
  let choices = layers.some(({ key }) => before.some((layer) => layer.key === key)) ? old : DEFAULTS;
  const isNew = (role: MapRole) => inRole(before, role)?.key !== inRole(layers, role)?.key;
  if (isNew("sites")) choices = { ...choices, ...OF_SITES };
  for (const [role, travel] of [
    ["roads", "walk"],
    ["costs", "matrix"],
  ] as const) {
    const isUnused = TRAVELS[choices.travel].needs !== role;
    if (isNew(role) && inRole(layers, role) && isUnused) choices = { ...choices, travel };
  }
  return choices;
}

export class Session {
  study: Study = { layers: [], choices: DEFAULTS };
  isRestored = false;
  /** Whether the browser has the study as it is now. */
  storage: "kept" | "saving" | "failed" = "kept";
  /** How many sets of files are being read. */
  reading = 0;
  refusals: string[] = [];
  onChange = () => {};
  private readonly saves = newestOnly();
  /** Files are read in the order they came, so that a later part of a Shapefile finds the earlier. */
  private work: Promise<void>;

  constructor() {
    const settle = (study: Study) => {
      [this.study, this.isRestored] = [study, true];
      this.onChange();
    };
    this.work = restore().then(settle, () => settle(this.study));
  }

  choose: Choose = (change) => this.set({ ...this.study, choices: { ...this.study.choices, ...change } });

  take = (files: File[]): void =>
    this.queue(async () => {
      const { added, refused } = await read(files, this.study.layers);
      this.refusals.push(...refused);
      if (added.length > 0) this.setLayers(withLayers(this.study.layers, added));
    });

  open({ files, choices }: Example): void {
    this.queue(async () => {
      const layerOf = async ([role, name, text]: Example["files"][number]): Promise<Layer> => {
        const layer = await surveyed(newLayer([await upload(new File([text], name))]), null);
        return { ...layer, role, isExample: true };
      };
      this.set({ layers: await Promise.all(files.map(layerOf)), choices });
    });
  }

  setRole({ key }: Layer, role: Layer["role"]): void {
    this.setLayers(withRole(this.study.layers, key, role));
  }

  nameColumns({ key, role, columns }: Layer, named: NamedColumns): void {
    if (role === "sites" && "owner" in named) this.choose({ owner: null });
    this.setLayers(changed(this.study.layers, key, { columns: { ...columns, ...named } }));
  }

  /** Reads another layer or sheet of its file in its place. */
  pick(layer: Layer, name: string | null): void {
    this.queue(async () => {
      const { survey, role, columns } = await surveyed(layer, name);
      if (layer.role === "sites") this.choose(OF_SITES);
      this.setLayers(changed(this.study.layers, layer.key, { survey, role, columns }));
    });
  }

  /** Lists a file once more, for another of its layers. */
  repeat({ uploads, survey, readsWhole }: Layer): void {
    this.setLayers([...this.study.layers, { ...newLayer(uploads), survey, readsWhole }]);
  }

  remove({ key }: Layer): void {
    this.setLayers(this.study.layers.filter((layer) => layer.key !== key));
  }

  clear = (): void => this.setLayers([]);

  dismiss = (): void => {
    this.refusals = [];
    this.onChange();
  };

  private setLayers(layers: Layer[]): void {
    this.set({ layers, choices: carried(this.study, layers) });
  }

  private set(study: Study): void {
    [this.study, this.storage] = [study, "saving"];
    this.onChange();
    this.saves(async () => {
      const outcome = await save(study).then(
        () => "kept" as const,
        () => "failed" as const,
      );
      if (study === this.study) this.storage = outcome;
      this.onChange();
    });
  }

  private queue(job: () => Promise<void>): void {
    if (this.reading++ === 0) this.refusals = [];
    this.onChange();
    this.work = this.work
      .then(job)
      .catch((error: unknown) => void this.refusals.push(causeOf(error)))
      .finally(() => {
        this.reading--;
        this.onChange();
      });
  }
}

const session = new Session();

export function useSession(): Session {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    session.onChange = () => redraw(0);
    return () => {
      session.onChange = () => {};
    };
  }, []);
  return session;
}
