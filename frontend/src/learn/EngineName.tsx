import type { Source } from "../api/wire";
import { bdi, rich } from "../words/say";

/** Says which engine spoke, unless there is only the built-in one. */
export function EngineName({ of }: { of?: Source }) {
  if (!of?.outside && !of?.standsInFor) return null;
  return (
    <p class="hint engine-name">
      {of.standsInFor
        ? rich("learn.byStandIn", { name: of.standsInFor, bdi })
        : rich("learn.byOutsideEngine", { name: of.engine, bdi })}
    </p>
  );
}
