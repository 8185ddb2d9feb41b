import type { JSX } from "preact";

interface Props {
  label: string;
  /** From −1 to 1. */
  share: number;
  /** What that means, as it is shown and spoken. */
  value: string;
  onShare: (share: number) => void;
}

export function Slider({ label, share, value, onShare }: Props): JSX.Element {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        min={-1}
        max={1}
        step={0.01}
        value={share}
        aria-label={label}
        aria-valuetext={value}
        onInput={(event) => onShare(event.currentTarget.valueAsNumber)}
      />
      <code>{value}</code>
    </label>
  );
}
