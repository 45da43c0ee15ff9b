import { useEffect, useState } from "preact/hooks";
import { hasCode, request } from "../api/client";
import { useLoad } from "../api/useLoad";
import { usePolled } from "../api/usePolled";
import type { PuzzleSet, SetContents, SetGrid } from "../api/wire";
import { toast, toastError } from "../app/announce";
import { navigate } from "../app/router";
import { useTitle } from "../app/title";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { Confirm, Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { ErrorLine, TextField, useAction } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { hostPath, lastIntake, setSent } from "./api";
import { Cards } from "./Cards";
import { Grid } from "./Grid";
import { ForHosts } from "./gates";
import { Report } from "./Report";
import { Sources } from "./Sources";

/** One set, for a host: sending it, who has solved what, and its puzzles. */
export function SetPage({ id }: { id: string }) {
  return (
    <ForHosts>
      <Desk id={id} />
    </ForHosts>
  );
}

function Desk({ id }: { id: string }) {
  const grid = usePolled<SetGrid>(`${hostPath(id)}/grid`);
  const intake = lastIntake.value?.set?.id === id ? lastIntake.value : undefined;
  // The grid is what notices a change in another window.
  const contents = useLoad(
    (signal) => request<SetContents>(hostPath(id), { signal }),
    [intake, grid.value?.set.count, grid.error],
  );
  useEffect(
    () => () => {
      lastIntake.value = undefined;
    },
    [],
  );
  const set = grid.value?.set;
  useTitle(set?.name ?? t("host.sets"));
  const back = (
    <LinkButton variant="quiet" class="link set-back" icon="previous" href="host/sets">
      {t("sets.allSets")}
    </LinkButton>
  );
  if (hasCode(contents.cause, "set_not_found"))
    return (
      <Notice page icon="search" title={t("sets.deleted")}>
        {back}
      </Notice>
    );
  if (!grid.value || !set) return grid.error ? <Failure of={grid} /> : <Loading />;

  function changed() {
    lastIntake.value = undefined;
    grid.retry();
    contents.retry();
  }
  return (
    <div class="page set-page">
      {back}
      <Heading set={set} onChange={grid.retry} />
      {intake && <Report intake={intake} />}
      <ErrorLine text={grid.error ?? ""} />
      <Sending set={set} onChange={changed} />
      {(!!set.sent || grid.value.rows.length > 0) && <Grid grid={grid.value} />}
      <Cards set={set} cards={contents.latest?.puzzles ?? []} onChange={changed} />
      <section class="card stack" aria-label={t("sets.addMore")}>
        <h2>{t("sets.addMore")}</h2>
        <Sources id={id} />
      </section>
    </div>
  );
}

interface Props {
  set: PuzzleSet;
  onChange(): void;
}

function Heading({ set, onChange }: Props) {
  const [asking, setAsking] = useState<"name" | "delete">();
  const onClose = () => setAsking(undefined);
  const remove = () =>
    request(hostPath(set.id), { method: "DELETE" }).then(
      () => navigate("host/sets", { replace: true }),
      toastError,
    );
  return (
    <div class="set-heading">
      <h1>
        <bdi>{set.name}</bdi>
      </h1>
      <IconButton icon="edit" label={t("sets.rename")} onClick={() => setAsking("name")} />
      <IconButton icon="trash" label={t("sets.delete")} onClick={() => setAsking("delete")} />
      {asking === "name" && <RenameDialog set={set} onChange={onChange} onClose={onClose} />}
      {asking === "delete" && (
        <Confirm
          title={t("sets.deleteTitle", { name: set.name })}
          text={t("sets.deleteText")}
          action={t("sets.delete")}
          onConfirm={remove}
          onClose={onClose}
        />
      )}
    </div>
  );
}

function RenameDialog({ set, onChange, onClose }: Props & { onClose(): void }) {
  const [name, setName] = useState(set.name);
  const { run, busy, error } = useAction(async () => {
    await request(hostPath(set.id), { method: "PATCH", body: { name } });
    onChange();
    onClose();
  });
  return (
    <Dialog title={t("sets.rename")} onClose={onClose}>
      <form class="stack" onSubmit={run}>
        <TextField label={t("sets.name")} autofocus value={name} onChange={setName} />
        <ErrorLine text={error} />
        <Button type="submit" variant="primary" aria-disabled={busy}>
          {t("sets.save")}
        </Button>
      </form>
    </Dialog>
  );
}

function Sending({ set, onChange }: Props) {
  const sending = useAction(async () => {
    await setSent(set.id, true);
    toast(t("sets.sentToast"));
    onChange();
  });
  const takingBack = useAction(() => setSent(set.id, false).then(onChange));
  return (
    <section class="card set-sending" aria-label={t("sets.sending")}>
      <p>{set.sent ? t("sets.sentText") : t("sets.unsentText")}</p>
      {/* Send stays last, so that a second tap on it never lands on Take back. */}
      <div class="row">
        {set.sent ? (
          <Button aria-disabled={takingBack.busy} onClick={takingBack.run}>
            {t("sets.takeBack")}
          </Button>
        ) : (
          <LinkButton href={`sets/${set.id}`}>{t("sets.tryIt")}</LinkButton>
        )}
        <Button
          variant={set.sent ? undefined : "primary"}
          icon="send"
          aria-disabled={sending.busy}
          onClick={sending.run}
        >
          {set.sent ? t("sets.sendAgain") : t("sets.send")}
        </Button>
      </div>
      <ErrorLine text={sending.error || takingBack.error} />
    </section>
  );
}
