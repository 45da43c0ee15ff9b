import { Icon } from "../ui/Icon";
import { t } from "../words/say";

/** How far a pupil has come with a puzzle, by the server's character for it. */
const states = { "*": "solved", "+": "helped", "?": "trying", ".": "untouched" } as const;

export type State = (typeof states)[keyof typeof states];

export const allStates = Object.values(states);
export const statesOf = (marks: string): State[] =>
  [...marks].map((mark) => states[mark as keyof typeof states]);
export const isSolved = (state: State | undefined) => state === "solved" || state === "helped";
export const stateText = (state: State) => t("sets.state", { state });

/** Each state has a shape as well as a colour. */
export function Mark({ state, labelled }: { state: State; labelled?: boolean }) {
  return (
    <span class={`set-mark ${state}`} title={stateText(state)}>
      {isSolved(state) && <Icon name="check" />}
      {state === "trying" && <Icon name="more" />}
      {labelled && <span class="visually-hidden">{stateText(state)}</span>}
    </span>
  );
}
