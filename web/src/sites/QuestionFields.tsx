/** What is asked, with only the fields that the question needs. */

import type { JSX } from "preact";
import { ColumnField } from "./ColumnFields";
import { type Choices, OBJECTIVES, QUESTIONS, TRAVELS, type Travel } from "./choices";
import { Check, NumberField, type Option, Select } from "./controls";
import { canTravel, formOf } from "./inquiry";
import { inRole } from "./layers";
import type { Session } from "./session";

const NEEDS: Record<string, string> = { region: "a region", roads: "roads", costs: "one" };

function TravelFields({ session }: { session: Session }): JSX.Element {
  const { study, choose } = session;
  const { travel, mode, unit, objective } = formOf(study);
  const { reach } = study.choices;
  const ways = (Object.keys(TRAVELS) as Travel[]).map((value): Option<Travel> => {
    const [{ title, needs = "" }, disabled] = [TRAVELS[value], !canTravel(study.layers, value)];
    return { value, disabled, text: disabled ? `${title} (needs ${NEEDS[needs]})` : title };
  });
  return (
    <>
      <Select title="Travel" value={travel} options={ways} onValue={(travel) => choose({ travel })} />
      {mode && (
        <Select<Choices["unit"]>
          title="Unit"
          value={study.choices.unit}
          options={[
            { value: "metres", text: "Metres" },
            { value: "minutes", text: "Minutes" },
          ]}
          onValue={(unit) => choose({ unit })}
        />
      )}
      <NumberField
        key={unit}
        title={unit === "cost" ? "Reach, as a cost" : `Reach in ${unit}`}
        value={reach[unit]}
        blank={objective === "cover" ? "Needed" : "No limit"}
        onValue={(value) => choose({ reach: { ...session.study.choices.reach, [unit]: value } })}
      />
    </>
  );
}

function OwnerField({ session, owners }: { session: Session; owners: string[] }): JSX.Element | null {
  const { owner, question } = session.study.choices;
  const names = [...new Set([...owners, ...(owner === null ? [] : [owner])])].sort();
  if (names.length === 0) return null;
  const options: Option<string | null>[] = [
    { value: null, text: question === "close" ? "Any" : "A newcomer" },
    ...names.map((name) => ({ value: name, text: name || "(no owner)" })),
  ];
  return (
    <Select title="Owner" value={owner} options={options} onValue={(owner) => session.choose({ owner })} />
  );
}

export function QuestionFields({ session, owners }: { session: Session; owners: string[] }): JSX.Element {
  const { study, choose } = session;
  const [{ choices, layers }, { shows }] = [study, formOf(study)];
  const { question } = choices;
  const titled = (value: Choices["question"]) => ({
    value,
    text: QUESTIONS[value].title,
  });
  const aimOption = (value: Choices["aim"]): Option<Choices["aim"]> => {
    const disabled = (value === "capture" || value === "huff") && owners.length === 0;
    return { value, disabled, text: QUESTIONS[value].title + (disabled ? " (needs owners)" : "") };
  };
  const sized = inRole(layers, "sites") ?? inRole(layers, "candidates");
  const count = (title: string, name: "count" | "rival") => (
    <NumberField title={title} whole value={choices[name]} onValue={(value) => choose({ [name]: value })} />
  );
  const check = (title: string, name: "gravity" | "curve" | "skipUnreachable") =>
    shows[name] && (
      <Check title={title} value={choices[name]} onValue={(value) => choose({ [name]: value })} />
    );
  return (
    <>
      <div class="map-question">
        <button type="button" class="map-clear" onClick={session.clear}>
          Clear the study
        </button>
        <Select
          title="Question"
          value={question}
          options={(Object.keys(QUESTIONS) as Choices["question"][]).map(titled)}
          onValue={(question) => choose({ question })}
        />
        <p class="map-small">{QUESTIONS[question].meaning}</p>
      </div>
      <div class="map-fields">
        {question === "close" && (
          <Select
            wide
            title="Aim"
            value={choices.aim}
            options={OBJECTIVES.map(aimOption)}
            onValue={(aim) => choose({ aim })}
          />
        )}
        <TravelFields session={session} />
        {shows.count && count("Number of sites", "count")}
        {question === "defend" && count("Rival's sites", "rival")}
        {question === "fewest" && (
          <NumberField
            title="Percent to cover"
            value={choices.percent}
            blank="All possible"
            most={100}
            onValue={(percent) => choose({ percent })}
          />
        )}
        {shows.owner && <OwnerField session={session} owners={owners} />}
        {shows.goal && (
          <Select<Choices["goal"]>
            title="What counts"
            value={choices.goal}
            options={[
              { value: "demand", text: "Demand" },
              { value: "area", text: "Area" },
            ]}
            onValue={(goal) => choose({ goal })}
          />
        )}
        {shows.spacing && (
          <NumberField
            title="Metres apart"
            value={choices.spacing}
            blank="0"
            onValue={(spacing) => choose({ spacing })}
          />
        )}
        {check("Also share by size and distance", "gravity")}
        {shows.sizes && sized && <ColumnField session={session} layer={sized} column="size" />}
        {shows.sizes && (
          <NumberField
            title="Distance decay"
            value={choices.decay}
            most={20}
            onValue={(decay) => decay && choose({ decay })}
          />
        )}
        {check("Compare with fewer sites", "curve")}
        {check("Skip the unreachable", "skipUnreachable")}
      </div>
    </>
  );
}
