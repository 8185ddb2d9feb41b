import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import { api } from "../api";
import { NameField, Problem } from "../Forms";
import { RulesInForce } from "../game/RulesInForce";
import { emptyRecord, GAMES, presetsOf, startGame } from "../games";
import type { SpelledOut } from "../generated/SpelledOut";
import { useAnswer, useAttempt } from "../hooks";
import { reachedLevel } from "../levels";
import { OpenRoom } from "../room/OpenRoom";
import { useTitle } from "../router";
import { Thumbnail } from "../scene/Thumbnail";
import { CLOCK_LABELS, type ClockText, clockOf } from "./clock";
import { draftOf, faultOf } from "./draft";
import { fieldsOf } from "./fields";
import { Players } from "./Players";
import { RulesForm } from "./RulesForm";
import "./setup.css";

const spellOut = (rules: string, signal?: AbortSignal) => api<SpelledOut>("rules", new Blob([rules]), signal);

/** The game that some rules make. It is `stale` once they have been changed to ones that are refused. */
function Preview({ rules, stale }: { rules: SpelledOut; stale: boolean }): JSX.Element {
  const { sample, briefing, theory } = rules;
  if (stale) return <p class="goal">The preview comes back once the rules can be played.</p>;
  return (
    <>
      <Thumbnail record={sample} />
      <p>{briefing.goal}</p>
      {theory && <p class="goal">{theory}</p>}
      <RulesInForce briefing={briefing} open />
    </>
  );
}

export function SetupPage({ game }: { game: string }): JSX.Element {
  const title = GAMES[game]?.title ?? "";
  useTitle(title);
  const [draft, setDraft] = useState(() => draftOf(presetsOf(game)[0]?.rules ?? ""));
  const { answer, problem: refusal } = useAnswer(
    useCallback((signal) => spellOut(draft.text, signal), [draft.text]),
  );
  const [chosen, setChosen] = useState(["human", "invite"]);
  const [time, setTime] = useState<ClockText>({ minutes: "", increment: "" });
  const [attempt, problem, busy] = useAttempt(JSON.stringify([draft, chosen, time]));
  if (!title) return <h1 class="page">There is no such game</h1>;

  const roles = answer?.roles ?? [];
  const fields = fieldsOf(game, draft.rules ?? {}, roles);
  const [rulesFault, { clock, fault: clockFault }] = [faultOf(draft, fields), clockOf(time)];
  const seatsOf = (names: string[]) => names.map((_, seat) => chosen[seat] ?? reachedLevel(game).seat);
  const record = emptyRecord(draft.text, clock);
  const start = async () => {
    if (rulesFault ?? clockFault) throw new Error(rulesFault ?? clockFault);
    // The answer on the screen may be of earlier rules, with other seats.
    await startGame(record, seatsOf((await spellOut(draft.text)).roles));
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (!busy) attempt(start);
  };
  const clockField = (key: keyof ClockText, placeholder: string) => (
    <label class="field">
      {CLOCK_LABELS[key]}
      <input
        inputMode="decimal"
        placeholder={placeholder}
        value={time[key]}
        onInput={({ currentTarget: { value } }) => setTime((old) => ({ ...old, [key]: value }))}
      />
    </label>
  );
  return (
    <div class="page setup">
      <h1>New game of {title}</h1>
      <fieldset>
        <legend>Rules</legend>
        <RulesForm
          game={game}
          draft={draft}
          fields={fields}
          defaults={JSON.parse(answer?.rules ?? "{}")}
          onDraft={setDraft}
        />
        <Problem text={rulesFault ?? refusal} />
      </fieldset>
      <fieldset class="preview">
        <legend>Preview</legend>
        {answer && <Preview rules={answer} stale={Boolean(rulesFault ?? refusal)} />}
      </fieldset>
      <form onSubmit={submit}>
        <fieldset>
          <legend>Players</legend>
          <Players roles={roles} seats={seatsOf(roles)} onSeats={setChosen} />
          {seatsOf(roles).includes("invite") && <NameField />}
          <div class="fields">
            {clockField("minutes", "no clock")}
            {clockField("increment", "0")}
          </div>
          <button type="submit" class="primary">
            Start the game
          </button>
          <Problem text={problem || clockFault} />
        </fieldset>
        <OpenRoom record={(rulesFault ?? clockFault ?? refusal) ? null : record} untitled={title} />
      </form>
    </div>
  );
}
