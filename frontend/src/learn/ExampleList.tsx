import { MiniBoard } from "../board/MiniBoard";
import { t } from "../words/say";
import { withRoute } from "./api";
import { examples } from "./examples";

/** The example positions, as links to page. */
export function ExampleList({ page }: { page: "analysis" | "think" }) {
  return (
    <ul class="examples" aria-label={t("learn.examples")}>
      {examples().map(({ title, task, fen }) => (
        <li key={fen}>
          <a href={withRoute(page, { fen })}>
            <MiniBoard fen={fen} />
            <span>
              <strong>{title}</strong> <span class="hint">{task}</span>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
