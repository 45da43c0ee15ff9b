import type { Source } from "../api/wire";
import { bdi, rich, t } from "../words/say";

/** Says which engine spoke. It keeps its line while none has, so that nothing under it jumps. */
export function EngineName({ of }: { of?: Source }) {
  if (!of) return <p class="hint engine-name" />;
  return (
    <p class="hint engine-name">
      {of.outside
        ? rich("learn.byOutsideEngine", { name: of.engine, bdi })
        : of.standsInFor
          ? rich("learn.byStandIn", { name: of.standsInFor, bdi })
          : t("learn.byBuiltInEngine")}
    </p>
  );
}
