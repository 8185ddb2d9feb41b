import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Check, ChooseFiles, TextField } from "./controls";
import { LayerList } from "./LayerList";
import { lacksWeights } from "./layers";
import { Name } from "./Name";
import type { Session } from "./session";

const STORAGE = {
  kept: "This browser keeps the study until you clear it.",
  saving: "Keeping the study in this browser…",
  failed: "This browser could not keep the study, so a reload will lose it.",
};

interface Props {
  session: Session;
  lacksFiles: boolean;
  /** Why the question has no answer, if it has none. */
  problem: string;
}

/** The files and how they are read. It is open while they need looking at, and stays so once it has been used. */
export function Inputs({ session, lacksFiles, problem }: Props): JSX.Element {
  const { study, choose, storage } = session;
  const { choices, layers } = study;
  const names = [...new Set(layers.map(({ uploads }) => uploads[0].file.name))];
  const isBlamed = [...names, "“Coordinates", "“Close sites", "“Columns"].some((name) =>
    problem.includes(name),
  );
  const needsLook = lacksFiles || isBlamed || layers.some((layer) => !layer.survey || lacksWeights(layer));
  const [chosen, setChosen] = useState<boolean | null>(null);
  useEffect(() => {
    if (needsLook) setChosen((open) => open || null);
  }, [needsLook]);
  const isOpen = chosen ?? needsLook;
  const toggle = (event: Event) => {
    event.preventDefault();
    setChosen(!isOpen);
  };
  return (
    <>
      <details class="map-inputs" open={isOpen} onChangeCapture={() => setChosen(true)}>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button */}
        <summary onClick={toggle}>
          <strong>Files and columns</strong> {!isOpen && <Name text={names.join(", ")} />}
        </summary>
        <LayerList session={session} />
        <div class="map-fields">
          <TextField
            title="Coordinates"
            value={choices.crs ?? ""}
            hint="EPSG:4326"
            onValue={(crs) => choose({ crs: crs || null })}
          />
          <TextField
            title="Close sites"
            value={choices.close.join("; ")}
            hint="Name; 3; 7"
            onValue={(list) => choose({ close: list.split(";").flatMap((name) => name.trim() || []) })}
          />
          <Check
            title="Skip bad rows"
            value={choices.skipBadRows}
            onValue={(skipBadRows) => choose({ skipBadRows })}
          />
        </div>
        <div class="row">
          <ChooseFiles label="Add files" onFiles={session.take} />
        </div>
        {storage !== "failed" && <p class="map-small">{STORAGE[storage]}</p>}
      </details>
      {storage === "failed" && <p class="map-note">{STORAGE.failed}</p>}
    </>
  );
}
