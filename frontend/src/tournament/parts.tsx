// Small things that several of a tournament's screens show.

import type { ComponentProps } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Player } from "../api/wire";
import { toastError } from "../app/announce";
import { PlayerName } from "../game/PlayerName";
import { Confirm } from "../ui/Dialog";
import { useAction } from "../ui/forms";
import { useNow, useSettled } from "../ui/time";
import { numberText } from "../words/format";

export const Name = ({ of }: { of: Player }) => <PlayerName of={of} />;

export const Warning = ({ text }: { text: string }) =>
  text ? (
    <p class="caution" role="status">
      {text}
    </p>
  ) : null;

/** What is left of a time that the server read at readAt, as minutes and seconds. */
export function Countdown({ ms, readAt }: { ms: number; readAt: number }) {
  const seconds = Math.max(0, Math.ceil((ms - (useNow(500, true) - readAt)) / 1000));
  const minutes = numberText(Math.floor(seconds / 60));
  return (
    <span class="countdown" role="timer">
      {minutes}:{numberText(seconds % 60, { minimumIntegerDigits: 2 })}
    </span>
  );
}

interface SelectProps<T> {
  label: string;
  options: { value: T; label: string }[];
  value: T;
  onChange(value: T): void;
}

/** One of many options, or of a few that are rarely changed. */
export function Select<T extends string | number>({ label, options, value, onChange }: SelectProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        class="input"
        value={value}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex]?.value ?? value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

/** Whether a dialog has been open long enough that a tap is not the second of the two that opened it. */
export function useSeen(): boolean {
  const [drawn, setDrawn] = useState(false);
  useEffect(() => setDrawn(true), []);
  return useSettled(String(drawn)) && drawn;
}

/** Asks before something that cannot be undone, where its button may appear under the finger. */
export function Ask(props: ComponentProps<typeof Confirm>) {
  return <Confirm {...props} ready={useSeen()} />;
}

type Step = () => Promise<unknown>;

/** Like useAction, for a place with several buttons: one step runs at a time, and its error is kept. */
export function useSteps() {
  const next = useRef<Step>();
  const { run, busy, error } = useAction(async () => next.current?.());
  function take(step: Step) {
    next.current = step;
    return run();
  }
  return { take, busy, error };
}

/** A tick that the server holds. It shows what was asked for until the last answer has come. */
export function useTick(stored: boolean, store: (ticked: boolean) => Promise<unknown>) {
  const [asked, setAsked] = useState<{ ticked: boolean; done: Promise<unknown> }>();
  function onChange(ticked: boolean) {
    // In turn, so that a quick tick and untick are not stored the other way round.
    const done: Promise<unknown> = Promise.resolve(asked?.done)
      .then(() => store(ticked))
      .catch(toastError)
      .then(() => setAsked((last) => (last?.done === done ? undefined : last)));
    setAsked({ ticked, done });
  }
  return { checked: asked?.ticked ?? stored, onChange };
}
