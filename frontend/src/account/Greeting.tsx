import { useState } from "preact/hooks";
import { me } from "../api/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { bdi, rich, t } from "../words/say";
import { NotYou } from "./NotYou";
import { PeopleTiles } from "./PeopleTiles";
import { usePeople } from "./people";
import { SignIn } from "./SignIn";

/** For someone who is not signed in. */
export function SignInButton() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button variant="quiet" class="link" onClick={() => setOpen(true)}>
        {t("account.haveCode")}
      </Button>
      {open && (
        <Dialog title={t("account.signIn")} onClose={close}>
          <SignIn start="code" onDoor={close} />
        </Dialog>
      )}
    </>
  );
}

function Welcome({ tagline }: { tagline: string }) {
  return (
    <>
      <div class="row greeting welcome muted">
        <span>{tagline}</span>
        <SignInButton />
      </div>
      <PeopleTiles people={usePeople() ?? []} />
    </>
  );
}

/** Says who is playing, or asks. */
export function Greeting({ tagline }: { tagline: string }) {
  if (!me.value) return <Welcome tagline={tagline} />;
  return (
    <div class="row greeting muted">
      <span>{rich("account.playingAs", { name: me.value.name, bdi })}</span>
      <NotYou />
    </div>
  );
}
