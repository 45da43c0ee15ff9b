import { useId, useState } from "preact/hooks";
import { request, WordedError } from "../../api/client";
import { me, session } from "../../api/session";
import { useLoad } from "../../api/useLoad";
import type { MemberList, People, Player } from "../../api/wire";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Checkbox, ErrorLine, useAction } from "../../ui/forms";
import { t } from "../../words/say";
import type { Shown } from "../connection";
import { byName } from "../words";

/** Those whom a host can tick: whoever has a page open, and the other members. */
async function fetchPeople(signal: AbortSignal) {
  const [{ people }, { members }] = await Promise.all([
    request<People>("host/here", { signal }),
    request<MemberList>("host/members", { signal }),
  ]);
  const online = new Set(people.map(({ id }) => id));
  return {
    online: people.filter(({ blocked }) => !blocked),
    offline: members.filter(({ id, blocked }) => !blocked && !online.has(id)),
  };
}

interface GroupProps {
  title: string;
  people: Player[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

function Group({ title, people, ticked, onChange }: GroupProps) {
  if (people.length === 0) return null;
  const set = (ids: string[], on: boolean) =>
    onChange([...ticked.filter((id) => !ids.includes(id)), ...(on ? ids : [])]);
  const all = people.map(({ id }) => id);
  const hasAll = all.every((id) => ticked.includes(id));
  return (
    <section aria-label={title}>
      <div class="row spread">
        <h3>{title}</h3>
        <Button variant="quiet" class="link" onClick={() => set(all, !hasAll)}>
          {hasAll ? t("tournament.tickNone") : t("tournament.tickAll")}
        </Button>
      </div>
      <div class="tick-list">
        {byName(people).map(({ id, name }) => (
          <Checkbox key={id} label={name} checked={ticked.includes(id)} onChange={(on) => set([id], on)} />
        ))}
      </div>
    </section>
  );
}

export function AddPlayers({ tournament, connection, onClose }: Shown & { onClose(): void }) {
  const isHost = session.value.host;
  const people = useLoad(async (signal) => (isHost ? fetchPeople(signal) : undefined), [isHost]);
  const [ticked, setTicked] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const [playsToo, setPlaysToo] = useState(false);
  const namesId = useId();

  const entered = new Set(tournament.players.flatMap(({ id, withdrawn }) => (withdrawn ? [] : id)));
  const group = (title: string, all: Player[] = []) => (
    <Group
      title={title}
      people={all.filter(({ id }) => !entered.has(id) && id !== me.value?.id)}
      ticked={ticked}
      onChange={setTicked}
    />
  );
  const names = typed.split("\n").flatMap((line) => line.trim() || []);
  const count = ticked.length + names.length + Number(playsToo);
  // The server takes the same name for the same person, so a second Sam would vanish in silence.
  const taken = tournament.players.flatMap(({ name, withdrawn }) => (withdrawn ? [] : name));
  const isSame = (a: string, b: string) => a.localeCompare(b, "en", { sensitivity: "accent" }) === 0;
  const twice = names.find((name, i) =>
    [...taken, ...names.slice(0, i)].some((other) => isSame(name, other)),
  );

  const add = useAction(async () => {
    if (twice) throw new WordedError(() => t("tournament.sameName", { name: twice }));
    if (ticked.length > 0) await connection.change("POST", "/players", { players: ticked });
    if (playsToo) await connection.change("POST", "/players");
    if (names.length > 0) await connection.change("POST", "/players", { names });
    onClose();
  });

  return (
    <Dialog title={t("tournament.addPlayers")} onClose={onClose}>
      <form class="stack" onSubmit={add.run}>
        {tournament.round > 0 && (
          <p class="muted">{t("tournament.latecomers", { format: tournament.format })}</p>
        )}
        <Failure of={people} />
        {group(t("tournament.onlineNow"), people.value?.online)}
        {group(t("tournament.otherMembers"), people.value?.offline)}
        <div class="field">
          <label for={namesId}>{t("tournament.noDeviceNames")}</label>
          <textarea
            id={namesId}
            class="input"
            rows={3}
            autocapitalize="words"
            spellcheck={false}
            aria-describedby={`${namesId}-hint`}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <p id={`${namesId}-hint`} class="hint">
            {t("tournament.noDeviceHint")}
          </p>
        </div>
        {!entered.has(me.value?.id ?? "") && (
          <Checkbox label={t("tournament.playToo")} checked={playsToo} onChange={setPlaysToo} />
        )}
        <div class="dialog-footer stack">
          <ErrorLine text={add.error} />
          <Button type="submit" variant="primary" disabled={count === 0} aria-busy={add.busy}>
            {t("tournament.addCount", { count })}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
