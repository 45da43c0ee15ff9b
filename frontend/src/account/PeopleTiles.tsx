import { useRef } from "preact/hooks";
import { signIn } from "../api/session";
import type { Identity } from "../api/wire";
import { ErrorLine, useAction } from "../ui/forms";
import { t } from "../words/say";
import { useMakingWay } from "./makingWay";

/** A colour of their own helps a child who cannot yet read to find their name. */
const hueOf = (id: string) => Number.parseInt(id.slice(0, 4), 16) % 360;

/** Remembered people, each one tap from playing. */
export function PeopleTiles({ people, next }: { people: Identity[]; next?: string }) {
  const chosen = useRef("");
  const play = useAction(() => signIn({ remembered: chosen.current }, next));
  const { makeWay, dialog } = useMakingWay();
  if (people.length === 0) return null;
  return (
    <fieldset class="field">
      <legend>{t("account.whoIsPlaying")}</legend>
      <div class="people">
        {people.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            class="person"
            onClick={() => {
              chosen.current = id;
              makeWay(play.run);
            }}
          >
            <span class="initial" aria-hidden="true" style={{ "--hue": String(hueOf(id)) }}>
              {[...name][0]}
            </span>
            <bdi>{name}</bdi>
          </button>
        ))}
      </div>
      <ErrorLine text={play.error} />
      {dialog}
    </fieldset>
  );
}
