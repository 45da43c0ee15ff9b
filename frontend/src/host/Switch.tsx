import { useId } from "preact/hooks";

interface Props {
  label: string;
  /** What it means as it now stands. */
  hint: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, hint, on, onChange }: Props) {
  const id = useId();
  return (
    <div class="host-switch">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-checked={on}
        aria-describedby={`${id}-hint`}
        checked={on}
        onChange={() => onChange(!on)}
      />
      <p id={`${id}-hint`} class="hint">
        {hint}
      </p>
    </div>
  );
}
