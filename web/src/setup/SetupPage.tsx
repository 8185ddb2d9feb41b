import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { api } from "../api";
import { NameField, Problem } from "../Forms";
import { emptyRecord, GAMES, presetsOf, startGame } from "../games";
import type { SpelledOut } from "../generated/SpelledOut";
import { useAnswer, useAttempt } from "../hooks";
import { OpenRoom } from "../room/OpenRoom";
import { useTitle } from "../router";
import { Mark } from "../scene/Mark";
import { Thumbnail } from "../scene/Thumbnail";
import type { Rules } from "./fields";
import { RulesForm } from "./RulesForm";
import "./setup.css";

const PLAYERS = {
  human: "At this screen",
  invite: "A friend or a bot, by link",
  "engine:1": "Computer: beginner",
  "engine:2": "Computer: casual",
  "engine:3": "Computer: steady",
  "engine:4": "Computer: strong",
  engine: "Computer: full strength",
  greedy: "Computer: greedy",
  random: "Computer: random",
};

export function SetupPage({ game }: { game: string }): JSX.Element {
  const title = GAMES[game]?.title ?? "";
  useTitle(title);
  // `edited` is set while the text came from the fields, which then keep showing it even if it is refused.
  const [{ text, edited }, setRules] = useState<{ text: string; edited?: Rules }>({
    text: presetsOf(game)[0]?.rules ?? "",
  });
  const check = useCallback(
    (signal: AbortSignal) => api<SpelledOut>("rules", new Blob([text]), signal),
    [text],
  );
  const { answer, problem: refusal } = useAnswer(check);
  const [chosen, setChosen] = useState(["human", "invite"]);
  const [clock, setClock] = useState({ minutes: "", increment: "0" });
  const [attempt, problem] = useAttempt();
  if (!title) return <h1 class="page">There is no such game</h1>;

  const seats = answer?.roles.map((_, seat) => chosen[seat] ?? "engine:3") ?? [];
  const time = { seconds: Math.round(Number(clock.minutes) * 60), increment: Number(clock.increment) };
  const record = emptyRecord(text, time.seconds ? time : undefined);
  const start = (event: Event) => {
    event.preventDefault();
    attempt(() => startGame(record, seats));
  };
  const clockField = (key: keyof typeof clock, label: string) => (
    <label class="field">
      {label}
      <input
        type="number"
        min={0}
        step="any"
        placeholder="no clock"
        value={clock[key]}
        onInput={(event) => setClock({ ...clock, [key]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <form class="page setup" onSubmit={start}>
      <h1>New game of {title}</h1>
      <div>
        <RulesForm
          game={game}
          text={text}
          rules={(refusal ? edited : undefined) ?? JSON.parse(answer?.rules ?? "{}")}
          onText={(next) => setRules({ text: next })}
          onRules={(next) => setRules({ text: JSON.stringify(next), edited: next })}
        />
        <Problem text={refusal} />
        {answer && game !== "regions" && <Thumbnail record={emptyRecord(answer.rules)} />}
      </div>
      <div>
        <fieldset>
          <legend>Players</legend>
          {answer?.roles.map((role, seat) => (
            <label key={role} class="field">
              <span>
                <Mark seat={seat} size={12} /> {role}
              </span>
              <select
                value={seats[seat]}
                onChange={(event) => setChosen(seats.with(seat, event.currentTarget.value))}
              >
                {Object.entries(PLAYERS).map(([name, label]) => (
                  <option key={name} value={name}>
                    {label}
                  </option>
                ))}
              </select>
            </label>
          ))}
          {seats.includes("invite") && <NameField />}
          <div class="fields">
            {clockField("minutes", "Minutes each")}
            {clockField("increment", "Seconds added a move")}
          </div>
          <button type="submit" class="primary" disabled={Boolean(refusal) || !answer}>
            Start the game
          </button>
          <Problem text={problem} />
        </fieldset>
        <OpenRoom record={refusal ? null : record} untitled={title} />
      </div>
    </form>
  );
}
