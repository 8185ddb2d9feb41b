import type { JSX } from "preact";
import { useCallback, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { Pane } from "../board/Pane";
import type { Screen } from "../board/props";
import { Problem } from "../Forms";
import type { EditRequest } from "../generated/EditRequest";
import type { Gesture } from "../generated/Gesture";
import type { InsightRequest } from "../generated/InsightRequest";
import type { RenderResponse } from "../generated/RenderResponse";
import type { Shape } from "../generated/Shape";
import type { Tool } from "../generated/Tool";
import { useAttempt } from "../hooks";
import type { Device } from "../scene/input";
import { type Ask, useRig } from "../scene/rig";
import { Viewer } from "../scene/Viewer";

interface Props {
  record: string;
  tool: Tool;
  /** Whether a plain tap removes. */
  removing: boolean;
  onRecord: (record: string) => void;
  screen?: Screen;
}

function sketch({ at, from }: Gesture, tool: Tool): Shape[] {
  if (!from) return [];
  const path: (typeof at)[] =
    tool === "hole" ? [from, [at[0], from[1]], at, [from[0], at[1]], from] : [from, at];
  return [{ shape: "lines", paths: [path], ink: "accent", width: 2.5, opacity: 1, dashed: true }];
}

/** A position with its winner and the proof, which gestures change. */
export function Workbench({ record, tool, removing, onRecord, screen }: Props): JSX.Element {
  const ask = useCallback<Ask<RenderResponse>>(
    (camera, follow) => {
      const look = { source: { record, at: null }, camera, follow };
      return api("insight", { look, insight: "editing" } satisfies InsightRequest);
    },
    [record],
  );
  const rig = useRig(ask);
  if (screen) screen.current = rig.seen && { camera: rig.camera, insight: "editing" };
  const [hand, setHand] = useState<{ gesture: Gesture; cursor: boolean } | null>(null);
  const [attempt, problem] = useAttempt(`${tool} ${removing} ${record}`);
  // Quick taps must each build on the one before.
  const pending = useRef<Promise<string> | null>(null);
  const commit = (made: Gesture, _by: Device, again: boolean) => {
    // Only pebbles are meant to pile up in one place.
    if (again && tool !== "pebble") return;
    const [gesture, { camera }] = [{ ...made, back: made.back !== removing }, rig];
    const before = pending.current ?? Promise.resolve(record);
    const edited = before.then((text) =>
      api<string>("edit", {
        source: { record: text, at: null },
        camera,
        gesture,
        tool,
      } satisfies EditRequest),
    );
    const settled = edited.catch(() => before);
    pending.current = settled;
    setHand((old) => old && { ...old, gesture: { ...made, from: null } });
    attempt(() =>
      edited.then(onRecord).finally(() => {
        if (pending.current === settled) pending.current = null;
      }),
    );
  };
  const drag = tool === "pebble" || removing ? "pan" : "line";
  return (
    <section class="board" aria-label="Board">
      <Pane rig={rig} captioned={rig.seen?.scene ?? null}>
        <Viewer
          rig={rig}
          label="The position being edited"
          overlay={hand ? sketch(hand.gesture, tool) : []}
          cursor={hand?.cursor ? hand.gesture.at : null}
          mouseDrag={drag}
          touchDrag={drag}
          onAim={(gesture, by) => setHand(gesture && { gesture, cursor: by !== "mouse" })}
          onCommit={commit}
        />
      </Pane>
      <Problem text={problem} />
    </section>
  );
}
