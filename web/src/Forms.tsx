/** Small forms that several pages share. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { readText } from "./games";
import { useAttempt } from "./hooks";
import { recall, remember } from "./memory";

export function Problem({
  text,
  onRetry,
}: {
  text?: string | JSX.Element;
  onRetry?: () => void;
}): JSX.Element | null {
  return text ? (
    <p class="problem" role="alert">
      {text}
      {onRetry && (
        <button type="button" onClick={onRetry}>
          Retry
        </button>
      )}
    </p>
  ) : null;
}

export function CopyLink({ label, link }: { label: string; link: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = () => {
    field.current?.select();
    // The newer clipboard interface does not exist over plain HTTP, as on a classroom's network.
    if (document.execCommand("copy")) setCopied(link);
  };
  return (
    <div class="with-button">
      <label class="field">
        {label}
        <input ref={field} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" onClick={copy}>
        {copied === link ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

export function NameField({ required = false }: { required?: boolean }): JSX.Element {
  return (
    <label class="field">
      Your name
      <input
        required={required}
        maxLength={40}
        defaultValue={recall("name")}
        onInput={(event) => remember("name", event.currentTarget.value)}
      />
    </label>
  );
}

interface NameProps {
  verb: string;
  required?: boolean;
  onName: (name: string) => Promise<unknown>;
}

export function NameForm({ verb, required, onName }: NameProps): JSX.Element {
  const [attempt, problem] = useAttempt();
  const submit = (event: Event) => {
    event.preventDefault();
    attempt(() => onName(recall("name")));
  };
  return (
    <form onSubmit={submit}>
      <div class="with-button">
        <NameField required={required} />
        <button type="submit" class="primary">
          {verb}
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}

/** A button that reads a text file. */
export function OpenFile({
  label,
  onText,
}: {
  label: string;
  onText: (text: string) => Promise<unknown>;
}): JSX.Element {
  const [attempt, problem] = useAttempt();
  const open = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file) attempt(async () => onText(await readText(file)));
    input.value = "";
  };
  return (
    <>
      <label class="button">
        {label}
        <input type="file" class="spoken" onChange={(event) => open(event.currentTarget)} />
      </label>
      <Problem text={problem} />
    </>
  );
}
