import { useState } from "preact/hooks";
import { request } from "../api/client";
import { roomPath } from "../api/rooms";
import { config } from "../api/session";
import type { HostedPerson, PlayerChange } from "../api/wire";
import { toast, toastError } from "../app/announce";
import { MemberActions } from "../members/MemberActions";
import { Button, LinkButton } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { ErrorLine, TextField } from "../ui/forms";
import { Loading } from "../ui/Notice";
import { dateText } from "../words/format";
import { t } from "../words/say";
import { Switch } from "./Switch";
import { useEdited } from "./useEdited";

export function Badges({ person }: { person: HostedPerson }) {
  return (
    <>
      {person.host && <span class="badge good">{t("host.badgeHost")}</span>}
      {!person.host && !person.member && !person.bot && <span class="badge">{t("host.badgeGuest")}</span>}
      {person.muted && <span class="badge bad">{t("host.muted")}</span>}
      {person.blocked && <span class="badge bad">{t("host.blocked")}</span>}
    </>
  );
}

function RenameForm({ name, onRename }: { name: string; onRename(name: string): Promise<boolean> }) {
  const [typed, setTyped] = useState<string>();
  async function submit(event: Event) {
    event.preventDefault();
    if (typed && typed !== name && (await onRename(typed))) setTyped(undefined);
  }
  return (
    <form class="inline-form" onSubmit={submit}>
      <TextField
        label={t("host.name")}
        required
        maxLength={config.limits.playerName}
        value={typed ?? name}
        onChange={setTyped}
      />
      <Button type="submit" aria-disabled={!typed || typed === name}>
        {t("host.rename")}
      </Button>
    </form>
  );
}

interface Props {
  id: string;
  /** To show until the person has loaded. */
  name: string;
  /** Where they are, if that is known. */
  room?: string;
  onChange(): void;
  onClose(): void;
}

/** All that a host can do about one person. */
export function PersonDialog({ id, name: knownName, room, onChange, onClose }: Props) {
  const route = `host/players/${encodeURIComponent(id)}`;
  const edited = useEdited<HostedPerson, PlayerChange>(route);
  const [erasing, setErasing] = useState(false);
  const person = edited.value;
  const name = person?.name ?? knownName;
  const change = (body: PlayerChange) => edited.change(body).finally(onChange);

  async function erase() {
    await request(route, { method: "DELETE" });
    toast(t("host.erased", { name }));
    onChange();
    onClose();
  }

  return (
    <Dialog title={name} onClose={onClose}>
      <Failure of={edited} />
      {!person && !edited.error && <Loading />}
      {person && (
        <>
          <p class="host-name hint">
            <Badges person={person} />
            {t("host.joined", { date: dateText(person.joinedAt) })}
          </p>
          {person.owner && <p>{t("host.botOwner", { name: person.owner.name })}</p>}
          <RenameForm name={name} onRename={(name) => change({ name })} />
          <ErrorLine text={edited.refusal} />
          {!person.member && !person.host && (
            <Switch
              label={t("host.nameFixed")}
              hint={t("host.nameFixedHint")}
              on={person.nameFixed}
              onChange={(nameFixed) => change({ nameFixed })}
            />
          )}
          <Switch
            label={t("host.muted")}
            hint={t("host.mutedHint")}
            on={person.muted}
            onChange={(muted) => change({ muted })}
          />
          {(!person.host || person.blocked) && (
            <Switch
              label={t("host.blocked")}
              hint={t("host.blockedHint")}
              on={person.blocked}
              onChange={(blocked) => change({ blocked })}
            />
          )}
          <MemberActions
            player={person}
            onChange={() => {
              edited.retry();
              onChange();
            }}
          />
          <div class="row even">
            <LinkButton icon="bulb" href={`progress/${id}`}>
              {t("progress.title")}
            </LinkButton>
            <LinkButton icon="chart" href={`player/${id}`}>
              {t("player.title")}
            </LinkButton>
            {room && (
              <LinkButton icon="eye" href={roomPath(room)}>
                {t("host.goToRoom")}
              </LinkButton>
            )}
            {!person.host && (
              <Button class="host-grave" icon="trash" onClick={() => setErasing(true)}>
                {t("host.eraseEllipsis")}
              </Button>
            )}
          </div>
          {person.host && <p class="hint">{t("host.hostIsSafe")}</p>}
        </>
      )}
      {erasing && (
        <Confirm
          title={t("host.eraseTitle", { name })}
          text={t("host.eraseText")}
          action={t("host.erase")}
          onConfirm={() => erase().catch(toastError)}
          onClose={() => setErasing(false)}
        />
      )}
    </Dialog>
  );
}
