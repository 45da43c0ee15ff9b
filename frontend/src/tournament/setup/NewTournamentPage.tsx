import { useState } from "preact/hooks";
import { request } from "../../api/client";
import { ensureSession } from "../../api/session";
import { tournamentPath } from "../../api/tournaments";
import { useLoad } from "../../api/useLoad";
import type { Tournament, TournamentAdvice, TournamentFormat, TournamentSettings } from "../../api/wire";
import { maxTournamentPlayers } from "../../api/wire";
import { navigate } from "../../app/router";
import { useTitle } from "../../app/title";
import { usePlace } from "../../learn/place";
import { presetClock } from "../../setup/clocks";
import { Button } from "../../ui/Button";
import { Failure } from "../../ui/Failure";
import { Choice, ErrorLine, TextField, useAction } from "../../ui/forms";
import { waitText } from "../../words/format";
import { t } from "../../words/say";
import { Warning } from "../parts";
import { minuteMs } from "../state";
import { fitText, formatName } from "../words";
import { ClockField, LengthField, MoreOptions, NameField } from "./fields";
import { adviceRoute, forItsFormat, randomUuid, suggestedLength } from "./form";

const formats: TournamentFormat[] = ["swiss", "roundRobin", "arena", "ladder"];
const typingMs = 200;

const lengths = () => [
  ...[30, 60, 90, 120, 180].map((value) => ({ value, label: waitText(value * minuteMs) })),
  { value: 0, label: t("tournament.manyWeeks") },
];

const formatOptions = (suggested?: TournamentFormat) =>
  formats.map((format) => ({
    value: format,
    label: (
      <>
        <span class="row">
          <strong>{formatName(format)}</strong>{" "}
          {format === suggested && <span class="badge suggested">{t("tournament.suggested")}</span>}
        </span>{" "}
        <span class="hint">{t("tournament.formatText", { format })}</span>
      </>
    ),
  }));

export function NewTournamentPage() {
  useTitle(t("tournament.new"));
  const [typedPlayers, setTypedPlayers] = usePlace("players", "12");
  const [minutes, setMinutes] = usePlace("minutes", 60);
  // Whatever the organiser has not chosen follows the advice.
  const [chosen, setChosen] = usePlace<Partial<TournamentSettings>>("chosen", { clock: presetClock("5+0") });
  // Sent with every try, so that a lost answer cannot make two tournaments.
  const [id] = useState(randomUuid);

  const players = Math.min(maxTournamentPlayers, Math.max(2, Math.round(Number(typedPlayers))));
  const occasion = { players, minutes };
  const route = adviceRoute(occasion, chosen);
  const advice = useLoad((signal) => request<TournamentAdvice>(route, { signal }), [route], typingMs);
  const suggestion = advice.latest?.suggestion;
  const format = chosen.format ?? suggestion?.format ?? "swiss";
  const settings = forItsFormat({
    name: t("tournament.usualName"),
    format,
    ...suggestedLength(format, occasion, advice.latest),
    ...chosen,
  });
  const fields = { settings, onChange: (change: object) => setChosen({ ...chosen, ...change }) };

  function chooseFormat(format: TournamentFormat) {
    const { rounds, double, durationMs, ...kept } = chosen;
    setChosen({ ...kept, format });
  }

  const create = useAction(async () => {
    if (!(await ensureSession())) return;
    const tournament = await request<Tournament>("tournaments", { body: { ...settings, id } });
    navigate(tournamentPath(tournament.id), { replace: true });
  });

  return (
    <form class="page narrow tournament-setup" onSubmit={create.run}>
      <h1>{t("tournament.new")}</h1>
      <div class="card stack">
        <div class="setup-pair">
          <NameField {...fields} />
          <TextField
            label={t("tournament.howManyPlayers")}
            type="number"
            inputMode="numeric"
            min={2}
            max={maxTournamentPlayers}
            value={typedPlayers}
            onChange={setTypedPlayers}
          />
        </div>
        <Choice
          label={t("tournament.howLong")}
          options={lengths()}
          columns={3}
          value={minutes}
          onChange={setMinutes}
        />
        <ClockField {...fields} />
      </div>
      <div class="card stack">
        {suggestion && (
          <p class="advice" role="status">
            {t("tournament.advice", { double: false, rounds: 0, ...suggestion })}
          </p>
        )}
        <Failure of={advice} />
        <div class="formats">
          <Choice
            label={t("tournament.formatField")}
            options={formatOptions(suggestion?.format)}
            value={format}
            onChange={chooseFormat}
          />
        </div>
        <LengthField {...fields} />
        {format === "swiss" && <Warning text={fitText(advice.latest?.fit, players)} />}
        {format === "roundRobin" && advice.latest && (
          <p class="hint">
            {t("tournament.roundRobinLength", {
              players,
              rounds: advice.latest.roundRobinRounds * (settings.double ? 2 : 1),
            })}
          </p>
        )}
        <MoreOptions {...fields} />
        <ErrorLine text={create.error} />
        <Button type="submit" variant="primary" aria-busy={create.busy}>
          {t("tournament.create")}
        </Button>
      </div>
    </form>
  );
}
