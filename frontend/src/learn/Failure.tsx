import { Button } from "../ui/Button";
import { ErrorLine } from "../ui/forms";

/** Why something did not load, and a way to ask again. Without an error it shows nothing. */
export function Failure({ of }: { of: { error?: string; retry(): void } }) {
  return of.error ? (
    <div class="failure">
      <ErrorLine text={of.error} />
      <Button onClick={of.retry}>Try again</Button>
    </div>
  ) : null;
}
