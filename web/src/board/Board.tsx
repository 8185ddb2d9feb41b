import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { RecordPrefix } from "../generated/RecordPrefix";
import "./board.css";
import { MoveBar } from "./MoveBar";
import { usePendingMove } from "./pending";
import { positionOf } from "./position";
import type { ViewProps } from "./props";
import { Stage } from "./Stage";

interface Props extends Pick<ViewProps, "insight" | "screen"> {
  source: RecordPrefix;
  /** Given while the person at this screen may move. It rejects a move that is not accepted. */
  onPlay?: (play: string) => Promise<unknown>;
  /** Told the scores that the previewed move would give. */
  onPreview?: (scores: number[] | null) => void;
  /** Said under the board while nobody here may move. Without it or `onPlay`, the board is only shown. */
  idle?: string;
  /** Each new offer becomes the pending move. */
  offered?: { play: string };
}

/** A position, with every way of moving in it. */
export function Board({ source, onPlay, onPreview, idle, offered, ...view }: Props): JSX.Element {
  const position = useMemo(() => positionOf(source), [source.record, source.at]);
  const pending = usePendingMove(position, onPlay);
  useEffect(() => {
    if (offered) pending.set(offered.play);
  }, [pending, offered]);
  useEffect(() => onPreview?.(pending.shown?.scores ?? null), [onPreview, pending.shown]);
  return (
    <section
      class="board"
      aria-label="Board"
      onKeyDown={(event) => event.key === "Escape" && pending.set("")}
    >
      <Stage source={source} pending={pending} {...view} />
      {(onPlay || idle !== undefined) && <MoveBar pending={pending} idle={idle} />}
    </section>
  );
}
