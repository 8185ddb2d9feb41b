import type { ComponentType, JSX } from "preact";
import { useAnswer } from "./hooks";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const ask = async () => ({ Loaded: await load() });
  return (props: Props): JSX.Element | null => {
    const { answer, problem } = useAnswer(ask);
    if (problem) return <p role="alert">This part of the app could not be loaded. Reload the page.</p>;
    return answer ? <answer.Loaded {...props} /> : null;
  };
}
