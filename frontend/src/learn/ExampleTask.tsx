import { Button } from "../ui/Button";
import { t } from "../words/say";
import type { Example } from "./examples";

/** Stands in for the computer's lines, which would give an example away. */
export function ExampleTask({ example, onReveal }: { example: Example; onReveal(): void }) {
  return (
    <section class="card row spread" aria-label={example.title}>
      <div>
        <h2>{example.task}</h2>
        <p class="muted">{t("learn.tryItFirst")}</p>
      </div>
      <Button icon="eye" onClick={onReveal}>
        {t("review.showTheAnswer")}
      </Button>
    </section>
  );
}
