import type { ComponentChildren, JSX } from "preact";
import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { api, messageOf } from "../api";
import type { Gesture } from "../generated/Gesture";
import type { InsightRequest } from "../generated/InsightRequest";
import type { RenderRequest } from "../generated/RenderRequest";
import type { RenderResponse } from "../generated/RenderResponse";
import type { Sheet } from "../generated/Sheet";
import { BY_TOUCH } from "../pointer";
import type { Device, DragUse } from "../scene/input";
import { type Lens, unbent } from "../scene/lens";
import { type Ask, useRig } from "../scene/rig";
import type { Pixel } from "../scene/shift";
import { Viewer } from "../scene/Viewer";
import { usePreview } from "./aiming";
import { Pane } from "./Pane";
import { positionOf, rulesOf } from "./position";
import type { ViewProps } from "./props";

const TOOLS: [DragUse, string][] = [
  ["aim", "Point"],
  ["line", "Boundary"],
  ["pan", "Pan"],
];

/** Why the move under the mouse is illegal, drawn beside it. */
function Reason({ text, at: [x, y], size }: { text: string; at: Pixel; size: Pixel }): JSX.Element {
  const left = `${Math.max(150, Math.min(size[0] - 150, x))}px`;
  const style =
    y > 130 ? { left, top: "auto", bottom: `${size[1] - y + 34}px` } : { left, top: `${y + 34}px` };
  return (
    <p class="notice bad reason" role="alert" style={style}>
      {text}
    </p>
  );
}

interface Props extends ViewProps {
  sheet?: Partial<Sheet>;
  lens?: Lens;
  /** Given where even a click only sets the pending move. It takes the place of the game's own prompt. */
  deliberate?: string;
  /** More for the bar of tools. */
  children?: ComponentChildren;
}

const PLAIN: Sheet = { axes: [0, 1], through: [], tilt: 0, endless: false, numbered: false };

/**
 * A position on a flat plane, played by pointing. Every gesture edits the pending move, but for one
 * shortcut: while there is none, the move under the mouse is previewed, and a click plays it.
 */
export function FlatView(props: Props): JSX.Element {
  const { pending, lens, insight, deliberate, screen } = props;
  const { record, at } = props.source;
  const position = useMemo(() => positionOf({ record, at }), [record, at]);
  const sheet = JSON.stringify({ ...PLAIN, ...props.sheet, endless: Boolean(lens) } satisfies Sheet);
  const ask = useCallback<Ask<RenderResponse & { position: string }>>(
    async (camera, follow) => {
      const look: RenderRequest = {
        source: { record, at },
        camera: { ...camera, sheet: JSON.parse(sheet) },
        follow,
      };
      const request = insight ? ({ look, insight } satisfies InsightRequest) : look;
      return { ...(await api<RenderResponse>(insight ? "insight" : "look", request)), position };
    },
    [record, at, position, sheet, insight],
  );
  const rig = useRig(ask);
  const rules = useMemo(() => JSON.stringify(rulesOf(record)), [record]);
  useEffect(() => rig.reframe(), [rig, rules]);
  const sight = rig.seen;
  const playing = Boolean(pending.send) && sight?.position === position && sight.turn !== null;
  const draft = (playing && sight.draft) || "";
  const prompt = deliberate ?? (BY_TOUCH ? sight?.touch_prompt : sight?.prompt) ?? "";
  useLayoutEffect(() => pending.guide(prompt, draft), [pending, prompt, draft]);
  const [hand, setHand] = useState<{ gesture: Gesture; by: Device } | null>(null);
  const [tool, setTool] = useState<DragUse>("aim");
  const [removing, setRemoving] = useState(false);

  const base = () => ({ source: { record, at }, camera: { ...rig.camera, sheet: JSON.parse(sheet) } });
  if (screen) screen.current = lens || !sight ? null : { camera: base().camera, insight };
  const hover = hand?.by === "mouse" && !pending.move ? unbent(hand.gesture, lens, rig.size) : null;
  const aim =
    playing && (pending.move || hover) ? { ...base(), gesture: hover, play: pending.move || null } : null;
  const { shown, shapes, resolve } = usePreview(aim, position, JSON.stringify(base().camera));
  useLayoutEffect(() => (shown ? pending.show(shown) : undefined), [pending, shown]);

  const hold = (made: Gesture, { ifLegal = false } = {}) => {
    const asked = { ...base(), gesture: unbent(made, lens, rig.size), play: null };
    pending.edit(async () => {
      const { play, problem } = await resolve(asked);
      return ifLegal && problem ? null : play;
    });
  };
  const amend = (tap: Gesture) => {
    const asked = { ...base(), gesture: { ...tap, back: tap.back !== removing } };
    pending.edit(async (play) => (await resolve({ ...asked, play })).play ?? play, { replaces: false });
  };
  const follow = (gesture: Gesture | null, by: Device) => {
    setHand(gesture && { gesture, by });
    const isHovering = by === "mouse" && !(gesture?.from && pending.move);
    if (gesture && playing && !draft && !isHovering) hold(gesture);
  };
  const commit = (made: Gesture, by: Device, again: boolean) => {
    setHand(by === "touch" ? null : { gesture: { ...made, from: null }, by });
    if (draft) return amend(made);
    if (again) return;
    if (made.back) return pending.set("");
    if (by === "keys" && pending.begun) return void pending.play();
    const atOnce = by === "mouse" && !pending.begun && !deliberate;
    hold(made, { ifLegal: atOnce });
    if (atOnce) void pending.play();
  };

  const drags = Boolean(sight?.drags && pending.send);
  const tools = (
    <>
      {drags &&
        TOOLS.map(([use, name]) => (
          <button
            key={use}
            type="button"
            class={use === "pan" ? "for-mice" : "for-fingers"}
            aria-pressed={tool === use}
            onClick={() => setTool(tool === use ? "aim" : use)}
          >
            {name}
          </button>
        ))}
      {draft && (
        <button type="button" aria-pressed={removing} onClick={() => setRemoving(!removing)}>
          Take away
        </button>
      )}
      {props.children}
    </>
  );
  return (
    <Pane rig={rig} tools={tools} captioned={insight && (rig.answered === ask && sight ? sight.scene : null)}>
      <Viewer
        rig={rig}
        label={`Board. ${sight?.scene.title ?? ""}`}
        verb={draft ? "adds a pebble, and Backspace takes one" : undefined}
        lens={lens}
        overlay={shapes}
        cursor={playing && hand && hand.by !== "mouse" ? hand.gesture.at : null}
        mouseDrag={drags && tool !== "pan" ? "line" : "pan"}
        touchDrag={drags ? tool : playing && !draft ? "aim" : "pan"}
        onAim={follow}
        onCommit={playing ? commit : undefined}
      >
        {hover && hand && shown?.problem && (
          <Reason text={messageOf(shown.problem)} at={hand.gesture.at} size={rig.size} />
        )}
      </Viewer>
    </Pane>
  );
}
