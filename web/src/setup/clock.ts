/** The clock's two fields. */

export interface ClockText {
  minutes: string;
  increment: string;
}

export const CLOCK_LABELS: ClockText = { minutes: "Minutes each", increment: "Seconds added a move" };

/** The clock that the fields set, if any, or else why they set none. */
export function clockOf(text: ClockText): { clock?: { seconds: number; increment: number }; fault?: string } {
  const [minutes, added] = [`“${CLOCK_LABELS.minutes}”`, `“${CLOCK_LABELS.increment}”`];
  const read = (typed: string) => Number(typed.replace(",", "."));
  const [seconds, increment] = [Math.round(read(text.minutes) * 60_000) / 1000, read(text.increment)];
  if (!(Number.isFinite(increment) && increment >= 0))
    return { fault: `${added} must be a number that is not negative.` };
  if (!text.minutes.trim()) return increment ? { fault: `${added} needs ${minutes} too.` } : {};
  if (!(Number.isFinite(seconds) && seconds > 0))
    return { fault: `${minutes} must be a number above 0. Leave it empty for no clock.` };
  return { clock: { seconds, increment } };
}
