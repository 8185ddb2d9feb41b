import type { JSX } from "preact";
import { messageOf } from "../api";
import type { PendingMove } from "./pending";

/** What is wrong with the pending move. A first word alone is only a move that is not yet typed. */
function faultOf({ problem, move, shown }: PendingMove): string {
  return problem || (shown?.problem && /\s/.test(move) ? messageOf(shown.problem) : "");
}

/** The pending move as text, what it would do, and the button that plays it. */
export function MoveBar({ pending, idle }: { pending: PendingMove; idle?: string }): JSX.Element {
  const { text, move, draft, shown, send, prompt } = pending;
  const fault = faultOf(pending);
  const isIllegal = Boolean(move && shown?.play && shown.problem);
  const said =
    [draft && prompt, shown?.effect, shown?.remark && `(${shown.remark})`].filter(Boolean).join(" ") ||
    prompt;
  const submit = (event: Event) => {
    event.preventDefault();
    void pending.play();
  };
  return (
    <form class="under" onSubmit={submit}>
      {fault ? (
        <p key="problem" class="problem" role="alert">
          {fault}
        </p>
      ) : (
        <p key="prompt" class={shown?.effect ? "effect" : "prompt"} aria-live={text ? "polite" : "off"}>
          {send ? said : idle}
        </p>
      )}
      <div class="move">
        <input
          aria-label="Type a move"
          placeholder={shown?.play ?? "or type a move"}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={text}
          onInput={(event) => pending.set(event.currentTarget.value, { typed: true })}
        />
        <button type="button" disabled={!text || pending.sending} onClick={() => pending.set("")}>
          Clear
        </button>
        <button type="submit" class={move && send ? "primary" : ""} disabled={!send || !move || isIllegal}>
          Play
        </button>
      </div>
    </form>
  );
}
