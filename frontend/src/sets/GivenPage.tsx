import { request } from "../api/client";
import { me } from "../api/session";
import { useLoad } from "../api/useLoad";
import type { GivenSets } from "../api/wire";
import { useTitle } from "../app/title";
import { sentSet } from "../summons/connection";
import { LinkButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { ForPupils } from "./gates";

/** The sets that a pupil can open. */
export function GivenPage() {
  useTitle(t("sets.fromCoach"));
  return (
    <ForPupils>
      <Given key={me.value?.id} />
    </ForPupils>
  );
}

function Given() {
  const given = useLoad((signal) => request<GivenSets>("sets", { signal }), [sentSet.value]);
  const sets = given.latest?.sets;
  return (
    <div class="page narrow">
      <h1>{t("sets.fromCoach")}</h1>
      <Failure of={given} />
      {!sets && !given.error && <Loading />}
      {sets?.length === 0 && (
        <Notice icon="send" title={t("sets.noneSent")}>
          <LinkButton href="puzzles">{t("sets.morePuzzles")}</LinkButton>
        </Notice>
      )}
      {sets?.map(({ id, name, solved, count }) => (
        <a key={id} class="card set-given" href={`sets/${id}`}>
          <strong>
            <bdi>{name}</bdi>
          </strong>
          <progress value={solved} max={count} aria-hidden="true" />
          <span class="hint">{t("sets.solvedOf", { solved, count })}</span>
        </a>
      ))}
    </div>
  );
}
