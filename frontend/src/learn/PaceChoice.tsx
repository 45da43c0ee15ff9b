import { Choice } from "../ui/forms";

const paces = [500, 1000, 2000, 5000, 10_000].map((value) => ({ value, label: `${value / 1000} s` }));

export function PaceChoice(props: { value: number; onChange(paceMs: number): void }) {
  return <Choice label="Time between moves" options={paces} {...props} />;
}
