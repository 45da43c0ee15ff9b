import { request } from "../api/client";
import { club } from "../api/club";
import { me, session } from "../api/session";
import { type Loaded, useLoad } from "../api/useLoad";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";

export const seesAllRatings = () => !!session.value.host || club.value.publicRatings;

/** Loads a route, and again whenever what the visitor may see has changed. */
export const useRatings = <T,>(path: string) =>
  useLoad((signal) => request<T>(path, { signal }), [path, me.value?.id, seesAllRatings()]);

export function Unavailable({ of }: { of: Loaded<unknown> }) {
  if (!of.error) return <Loading />;
  return (
    <Notice page icon="chart" title={t("player.unavailable")} text={of.error}>
      <Button onClick={of.retry}>{t("common.tryAgain")}</Button>
    </Notice>
  );
}
