import { useState } from "preact/hooks";
import { apiUrl, request } from "../api/client";
import { tournamentPath, tournamentRoute } from "../api/tournaments";
import { toastError } from "../app/announce";
import { navigate } from "../app/router";
import { inviteLink } from "../share/address";
import { ShareLink } from "../share/ShareLink";
import { Button, classes, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { rich, t } from "../words/say";
import type { Shown } from "./connection";
import { Ask, Countdown } from "./parts";
import { SettingsDialog } from "./setup/SettingsDialog";
import { kindText, stageText } from "./words";

export function Invitation({ id }: { id: string }) {
  return (
    <>
      <ShareLink link={inviteLink(tournamentPath(id))} />
      <p class="hint">{t("tournament.inviteHint")}</p>
    </>
  );
}

function TimeLeft({ tournament, connection }: Shown) {
  const { timeLeftMs, nextRoundInMs } = tournament;
  const ms = timeLeftMs ?? nextRoundInMs;
  if (ms === undefined) return null;
  const time = () => <Countdown ms={ms} readAt={connection.readAt} />;
  return (
    <p>
      {timeLeftMs === undefined
        ? rich("tournament.nextRoundIn", { time })
        : rich("tournament.timeLeft", { time })}
    </p>
  );
}

type Opened = "invite" | "more" | "settings" | "finish" | "delete";

function MoreMenu({ tournament, onOpen }: Shown & { onOpen(opened?: Opened): void }) {
  const { id, format, round, status, you } = tournament;
  const download = (kind: string, label: string) => (
    <LinkButton variant="quiet" icon="download" href={apiUrl(`${tournamentRoute(id)}/${kind}`)} download>
      {label}
    </LinkButton>
  );
  return (
    <Dialog title={t("tournament.more")} onClose={() => onOpen()}>
      <div class="tournament-menu">
        <LinkButton variant="quiet" icon="screen" href={`${tournamentPath(id)}/wall`} target="_blank">
          {t("tournament.openWall")}
        </LinkButton>
        {round > 0 && (
          <>
            <LinkButton variant="quiet" icon="print" href={`${tournamentPath(id)}?print`}>
              {t("tournament.printSheets")}
            </LinkButton>
            {download("csv", t("tournament.downloadCsv"))}
            {download("pgn", t("tournament.downloadPgn"))}
            {(format === "swiss" || format === "roundRobin") && download("trf", t("tournament.downloadTrf"))}
          </>
        )}
      </div>
      {you.organiser && (
        <div class="tournament-menu">
          {status !== "finished" && (
            <Button variant="quiet" icon="settings" onClick={() => onOpen("settings")}>
              {t("tournament.settings")}
            </Button>
          )}
          {status === "playing" && (
            <Button variant="quiet" icon="flag" onClick={() => onOpen("finish")}>
              {t("tournament.finishNow")}
            </Button>
          )}
          <Button variant="quiet" icon="trash" onClick={() => onOpen("delete")}>
            {t("tournament.deleteIt")}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

export function Heading(shown: Shown) {
  const { tournament, connection } = shown;
  const { id, name, status, you, openBoards } = tournament;
  const [opened, setOpened] = useState<Opened>();
  const close = () => setOpened(undefined);
  const remove = () =>
    request(tournamentRoute(id), { method: "DELETE" }).then(
      () => navigate("tournaments", { replace: true }),
      toastError,
    );
  return (
    <div class="tournament-heading">
      <div class="tournament-title">
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <p class="row muted">
          <span class={classes("badge", status === "playing" && "good")}>{stageText(tournament)}</span>{" "}
          <span>{kindText(tournament)}</span>
        </p>
        <TimeLeft {...shown} />
      </div>
      <div class="row">
        <Button icon="link" onClick={() => setOpened("invite")}>
          {t("common.share")}
        </Button>
        {you.organiser && (
          <LinkButton icon="screen" href={`${tournamentPath(id)}/wall`} target="_blank">
            {t("tournament.wall")}
          </LinkButton>
        )}
        <Button icon="more" onClick={() => setOpened("more")}>
          {t("tournament.more")}
        </Button>
      </div>
      {opened === "invite" && (
        <Dialog title={t("tournament.invite")} onClose={close}>
          <Invitation id={id} />
        </Dialog>
      )}
      {opened === "more" && <MoreMenu {...shown} onOpen={setOpened} />}
      {opened === "settings" && <SettingsDialog {...shown} onClose={close} />}
      {opened === "finish" && (
        <Ask
          title={t("tournament.finishTitle")}
          text={t("tournament.finishText", { openBoards })}
          action={t("tournament.finish")}
          onConfirm={() => connection.change("POST", "/finish").catch(toastError)}
          onClose={close}
        />
      )}
      {opened === "delete" && (
        <Ask
          title={t("tournament.deleteTitle")}
          text={t("tournament.deleteText", { name })}
          action={t("tournament.delete")}
          onConfirm={remove}
          onClose={close}
        />
      )}
    </div>
  );
}
