import type { SetGrid } from "../api/wire";
import { classes } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { allStates, isSolved, Mark, statesOf, stateText } from "./marks";
import { usePages } from "./Pager";

const columnsShown = 20;

/** Who has solved what. Rows stay in the order of names, so that nothing jumps while a coach reads. */
export function Grid({ grid: { set, rows, more } }: { grid: SetGrid }) {
  const { from, to, pager } = usePages(set.count, columnsShown);
  const columns = Array.from({ length: to - from }, (_, i) => from + i);
  const pupils = rows.map((row) => {
    const states = statesOf(row.marks);
    return { ...row, states, solved: states.filter(isSolved).length };
  });
  const finished = pupils.filter(({ solved }) => solved === set.count).length;
  return (
    <section class="card stack" aria-label={t("sets.grid")}>
      <div class="row spread">
        <h2>{t("sets.grid")}</h2>
        {pupils.length > 0 && (
          <span class="hint">{t("sets.finished", { finished, count: pupils.length })}</span>
        )}
      </div>
      {pupils.length === 0 ? (
        <Notice icon="friends" title={t("sets.nobody")} text={t("sets.nobodyText")} />
      ) : (
        <>
          {pager}
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls sideways, also by keyboard. */}
          <div class="set-grid" tabIndex={0}>
            <table>
              <thead>
                <tr>
                  <th scope="col">{t("sets.pupil")}</th>
                  <th scope="col">{t("sets.solved")}</th>
                  {columns.map((i) => (
                    <th key={i} scope="col">
                      {numberText(i + 1)}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {pupils.map(({ id, name, here, states, solved }) => (
                  <tr key={id} class={classes(solved === set.count && "finished")}>
                    <th scope="row">
                      <bdi>{name}</bdi> {!here && <span class="hint">{t("sets.away")}</span>}
                    </th>
                    <td>{numberText(solved)}</td>
                    {columns.map((i) => (
                      <td key={i}>
                        <Mark state={states[i] ?? "untouched"} labelled />
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
              <tfoot>
                <tr>
                  <th scope="row">{t("sets.solvedBy")}</th>
                  <td />
                  {columns.map((i) => (
                    <td key={i}>{numberText(pupils.filter(({ states }) => isSolved(states[i])).length)}</td>
                  ))}
                </tr>
              </tfoot>
            </table>
          </div>
          {!!more && <p class="hint">{t("sets.morePupils", { count: more })}</p>}
          <ul class="set-legend hint" aria-hidden="true">
            {allStates.map((state) => (
              <li key={state}>
                <Mark state={state} />
                {stateText(state)}
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
