import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import "./dialog.css";
import { Problem } from "./Forms";
import { useAttempt } from "./hooks";

/** The longest gap within a double click or a double tap, by the usual settings. */
const DOUBLE_CLICK_MS = 500;

interface Props {
  title: string;
  verb: string;
  /** It cannot be undone. So the button wakes only when the gesture that opened the dialog must be over. */
  final?: boolean;
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A question that covers the page until it is answered. It stays open if what was asked for fails. */
export function Dialog({ title, verb, final = false, onConfirm, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [attempt, problem, busy] = useAttempt();
  const [awake, setAwake] = useState(!final);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    const timer = setTimeout(() => setAwake(true), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, []);
  const close = () => dialog.current?.close();
  const submit = (event: Event) => {
    event.preventDefault();
    attempt(() => onConfirm().then(close));
  };
  return (
    <dialog ref={dialog} class="dialog" aria-label={title} onClose={onClose}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        <Problem text={problem} />
        <div class="row">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button type="submit" class={final ? "danger" : "primary"} disabled={!awake || busy}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}
