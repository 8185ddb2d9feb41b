import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { api } from "../api";
import { Problem } from "../Forms";
import type { Created } from "../generated/Created";
import type { NewRoom } from "../generated/NewRoom";
import { useAttempt } from "../hooks";
import { go } from "../router";

interface Props {
  /** What every game starts from, or `null` while that cannot be played. */
  record: string | null;
  /** The room's name if it is given none. */
  untitled: string;
}

/** The part of the form for a new game that opens a room instead. */
export function OpenRoom({ record, untitled }: Props): JSX.Element {
  const [title, setTitle] = useState("");
  const [attempt, problem, busy] = useAttempt(`${title} ${record}`);
  const open = (form: HTMLFormElement | null) => {
    if (record === null || busy || form?.reportValidity() === false) return;
    const room: NewRoom = { title: title.trim() || untitled, record };
    attempt(async () => go(`/room/${(await api<Created>("rooms", room)).id}`));
  };
  return (
    <fieldset>
      <legend>Or for a class</legend>
      <p class="goal">
        One link pairs everyone who joins, under these rules and this clock. You see every board.
      </p>
      <div class="with-button">
        <label class="field">
          Name of the room
          <input
            maxLength={40}
            value={title}
            onInput={(event) => setTitle(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.isComposing) return;
              // It would submit the form, which starts a game.
              event.preventDefault();
              open(event.currentTarget.form);
            }}
          />
        </label>
        <button
          type="button"
          disabled={record === null || busy}
          onClick={(event) => open(event.currentTarget.form)}
        >
          Open a room
        </button>
      </div>
      <Problem text={problem} />
    </fieldset>
  );
}
