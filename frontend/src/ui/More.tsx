import { Button } from "./Button";
import { ErrorLine } from "./forms";
import type { useMore } from "./useMore";

/** The foot of a paged list: why the last page failed, and the way to the next. */
export function More({
  of,
  label,
  variant,
}: {
  of: ReturnType<typeof useMore>;
  label: string;
  variant?: "quiet";
}) {
  return (
    <>
      <ErrorLine text={of.error} />
      {of.hasMore && (
        <Button variant={variant} aria-busy={of.busy} onClick={of.run}>
          {label}
        </Button>
      )}
    </>
  );
}
