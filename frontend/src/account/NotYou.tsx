import { useState } from "preact/hooks";
import { endSession, me } from "../api/session";
import { toastError } from "../app/announce";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";

/** Lets the next person at a shared computer start as a new player. */
export function NotYou() {
  const [confirming, setConfirming] = useState(false);
  return (
    <>
      <Button variant="quiet" class="link" onClick={() => setConfirming(true)}>
        Not you?
      </Button>
      {confirming && (
        <Confirm
          title="Start as a new player?"
          text={`This browser will forget ${me.value?.name}, and cannot get back to their seats and games. To keep those, first move them to another device in Settings.`}
          action="New player"
          onConfirm={() => endSession().catch(toastError)}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
