/**
 * The one move that is being made. It is text, which the pointer, the keys, the box, a hint and an intent
 * all write, which every view previews, and which alone is ever played.
 */

import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { messageOf } from "../api";
import type { Preview } from "../generated/Preview";
import { recallInTab, rememberInTab } from "../memory";

const KEPT = "pending";

/** Works out the move's new text from its old one. With `null`, there is no move. */
type Edit = (move: string) => Promise<string | null>;

export class PendingMove {
  text = "";
  /** Why the last edit or play failed. Any change of the move or the position clears it. */
  problem = "";
  /** What a view says that the pointer can do. */
  prompt = "";
  /** Where many taps put a move together: the move to start from. */
  draft = "";
  /** What a view is previewing: this move, or while there is none, the one under the mouse. */
  shown: Preview | null = null;
  /** Given while the person at this screen may move. It rejects a move that is not accepted. */
  send?: (play: string) => Promise<unknown>;
  /** Typed text means the same in any position, so it may be written ahead. */
  private typed = false;
  private sent: object | null = null;
  /** The edits that are on their way. Replacing it abandons them. */
  private queue = { last: Promise.resolve(), length: 0 };

  constructor(
    private position: string,
    private readonly changed: () => void,
  ) {
    const [kept, start] = [recallInTab(KEPT), this.keeping("")];
    if (kept.startsWith(start)) this.text = kept.slice(start.length);
  }

  /** What would be played now. */
  get move(): string {
    return this.text.trim() || this.draft;
  }

  /** Whether there is a move, or soon will be. */
  get begun(): boolean {
    return Boolean(this.move) || this.queue.length > 0;
  }

  get sending(): boolean {
    return this.sent !== null;
  }

  set(text: string, { typed = false } = {}): void {
    this.queue = { last: Promise.resolve(), length: 0 };
    this.write(text, typed);
  }

  /** Edits apply in order. One that `replaces` the move is skipped if a newer edit is waiting. */
  edit(work: Edit, { replaces = true } = {}): void {
    if (this.sent) return;
    const { queue } = this;
    queue.length++;
    queue.last = queue.last.then(async () => {
      try {
        if (queue !== this.queue || (replaces && queue.length > 1)) return;
        const text = await work(this.move);
        if (queue === this.queue) this.write(text ?? "", false);
      } catch (error) {
        if (queue === this.queue) this.fail(error);
      } finally {
        queue.length--;
      }
    });
  }

  /** Plays the move once its edits have arrived, and once only. */
  async play(): Promise<void> {
    const { queue } = this;
    const wasEdited = queue.length > 0;
    await queue.last;
    const { move, send } = this;
    // After a failed edit, the text is not the move that was meant.
    if (queue !== this.queue || this.sent || !move || !send || (wasEdited && this.problem)) return;
    const sent = {};
    this.sent = sent;
    this.problem = "";
    this.changed();
    try {
      await send(move);
      if (this.sent === sent && this.move === move) this.set("");
    } catch (error) {
      if (this.sent === sent) this.fail(error);
    }
    if (this.sent === sent) this.sent = null;
    this.changed();
  }

  moveOn(position: string): void {
    if (position === this.position) return;
    const ahead = this.typed && !this.sent ? this.text : "";
    this.position = position;
    this.sent = null;
    this.set(ahead, { typed: true });
  }

  guide(prompt: string, draft = ""): void {
    this.prompt = prompt;
    this.draft = draft;
    this.changed();
  }

  /** Tells what a view previews, until the returned function is called. */
  show(preview: Preview): () => void {
    this.shown = preview;
    this.changed();
    return () => {
      if (this.shown === preview) this.shown = null;
      this.changed();
    };
  }

  private write(text: string, typed: boolean): void {
    this.text = text;
    this.typed = typed;
    this.problem = "";
    rememberInTab(KEPT, text && this.keeping(text));
    this.changed();
  }

  private fail(error: unknown): void {
    this.problem = messageOf(error);
    this.changed();
  }

  /** A move as it is kept for a reload, with the page and the position that it belongs to. */
  private keeping(text: string): string {
    return `${location.pathname}\n${this.position}\n${text}`;
  }
}

/** The pending move of a board. The caller is drawn again whenever it changes. */
export function usePendingMove(position: string, send: PendingMove["send"]): PendingMove {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [pending] = useState(() => new PendingMove(position, () => redraw(0)));
  pending.send = send;
  useLayoutEffect(() => pending.moveOn(position), [pending, position]);
  return pending;
}
