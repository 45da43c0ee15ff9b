import type { ComponentChildren, ComponentProps } from "preact";
import { useId, useState } from "preact/hooks";
import { errorText } from "../api/client";
import { classes } from "./Button";

interface TextFieldProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "role" | "list"> {
  label: string;
  hint?: string;
  value: string;
  onChange(value: string): void;
}

export function TextField({ label, hint, onChange, ...rest }: TextFieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        class="input"
        autocomplete="off"
        aria-describedby={hint && `${id}-hint`}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...(rest as ComponentProps<"input">)}
      />
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

interface ChoiceProps<T> {
  label: string;
  options: readonly { value: T; label: ComponentChildren }[];
  value: T;
  onChange(value: T): void;
  /** How many options share a row. By default, all do. */
  columns?: number;
}

/** One of a few options, all in view: radio buttons drawn as tiles. */
export function Choice<T extends string | number>({
  label,
  options,
  value,
  onChange,
  columns,
}: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="choice" style={{ "--columns": String(columns ?? options.length) }}>
        {options.map((option) => (
          <label key={option.value} class={classes("tile", option.value === value && "chosen")}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** The props by which a field shows and sets a preference. */
export const bound = <T,>(setting: { value: T }) => ({
  value: setting.value,
  onChange(value: T) {
    setting.value = value;
  },
});

export function ErrorLine({ text }: { text: string }) {
  return text ? (
    <p class="error" role="alert">
      {text}
    </p>
  ) : null;
}

/** Runs action from a click or a form's submit, one at a time, and keeps its error to show. */
export function useAction(action: () => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();
  async function run(event?: Event) {
    event?.preventDefault();
    if (busy) return;
    setBusy(true);
    setError(undefined);
    try {
      await action();
    } catch (failure) {
      setError(failure);
    }
    setBusy(false);
  }
  return { run, busy, error: errorText(error) };
}
