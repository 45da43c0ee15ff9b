import { t } from "../words/say";
import { Button } from "./Button";
import { ErrorLine } from "./forms";

/** Why something did not load, and a way to ask again. Without an error it shows nothing. */
export function Failure({ of }: { of: { error?: string; retry(): void } }) {
  return of.error ? (
    <div class="failure">
      <ErrorLine text={of.error} />
      <Button onClick={of.retry}>{t("common.tryAgain")}</Button>
    </div>
  ) : null;
}
