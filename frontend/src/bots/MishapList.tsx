import { usePolled } from "../api/usePolled";
import type { Mishap, Mishaps } from "../api/wire";
import { MiniBoard } from "../board/MiniBoard";
import { Failure } from "../ui/Failure";
import { dateText, sentences } from "../words/format";
import { t } from "../words/say";

const everyMs = 5000;

function MishapRow({ mishap: { kind, move = "", lost, fen, color, game, at } }: { mishap: Mishap }) {
  return (
    <li class="mishap">
      <MiniBoard fen={fen} orientation={color} />
      <div>
        <p>{sentences(t("bots.mishap", { kind, move, color }), lost && t("bots.lost"))}</p>
        <code class="hint" dir="ltr" translate={false}>
          {fen}
        </code>
        <p class="hint">
          {dateText(at)} · <a href={`game/${game}`}>{t("bots.seeGame")}</a>
        </p>
      </div>
    </li>
  );
}

/** What has gone wrong with a bot lately, in plain words and with each position. */
export function MishapList({ bot }: { bot: string }) {
  const loaded = usePolled<Mishaps>(`me/bots/${bot}/mishaps`, everyMs);
  const mishaps = loaded.value?.mishaps;
  if (!mishaps) return <Failure of={loaded} />;
  if (!mishaps.length) return <p class="hint">{t("bots.noMishaps")}</p>;
  return (
    <ul class="rows">
      {mishaps.map((mishap) => (
        <MishapRow key={mishap.game + mishap.fen + mishap.kind} mishap={mishap} />
      ))}
    </ul>
  );
}
