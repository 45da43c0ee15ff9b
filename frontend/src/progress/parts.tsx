import type { ComponentChildren } from "preact";
import type { Share } from "../api/wire";

export function Part({
  title,
  link,
  children,
}: {
  title: string;
  link?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="card stack" aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {link}
      </div>
      {children}
    </section>
  );
}

/** Large numbers, each over its label. */
export function Figures({ figures }: { figures: ([label: string, value: string] | null)[] }) {
  return (
    <dl class="progress-figures">
      {figures
        .filter((figure) => !!figure)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A picture of a share, which the text beside it gives in words. */
export function Bar({ done, total }: Share) {
  return (
    <span class="progress-bar" aria-hidden="true">
      <span style={{ inlineSize: `${(100 * done) / Math.max(1, total)}%` }} />
    </span>
  );
}
