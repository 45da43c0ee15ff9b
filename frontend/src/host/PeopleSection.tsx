import { useState } from "preact/hooks";
import { request } from "../api/client";
import { useLoad } from "../api/useLoad";
import { usePolled } from "../api/usePolled";
import type { Activity, Doing, HostedPerson, People } from "../api/wire";
import { PlayerName } from "../game/PlayerName";
import { playerName } from "../game/words";
import { Failure } from "../ui/Failure";
import { ErrorLine } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { Loading, Notice } from "../ui/Notice";
import { factsText } from "../words/format";
import { t } from "../words/say";
import { Badges, PersonDialog } from "./PersonDialog";
import { SearchField } from "./SearchField";
import { Switches } from "./Switches";

const typingPauseMs = 200;

const folded = (text: string) => text.normalize("NFKC").trim().toLowerCase();

function activityText(activity: Activity | undefined): string {
  if (!activity) return t("host.away");
  const { doing, room = "", opponent } = activity;
  return t("host.doing", { doing, room, opponent: opponent ? playerName(opponent) : t("common.freeSeat") });
}

function tally(people: HostedPerson[]): string {
  const counted = (doing: Doing) => {
    const count = people.filter(({ activity }) => activity?.doing === doing).length;
    return count > 0 && t("host.tally", { doing, count });
  };
  return factsText(counted("playing"), counted("waiting"), counted("watching"));
}

function Rows({ people, onOpen }: { people: HostedPerson[]; onOpen(person: HostedPerson): void }) {
  return (
    <ul class="rows host-people">
      {people.map((person) => (
        <li key={person.id}>
          <button type="button" class="list-row" onClick={() => onOpen(person)}>
            <span class={`host-dot ${person.activity?.doing ?? "away"}`} />
            <span class="list-row-text">
              <span class="host-name">
                <strong>
                  <PlayerName of={person} />
                </strong>
                <Badges person={person} />
              </span>
              <span class="hint">{activityText(person.activity)}</span>
            </span>
            <Icon name="next" />
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Who is here and what each is doing, beside the switches. */
export function PeopleSection() {
  const [search, setSearch] = useState("");
  const [opened, setOpened] = useState<HostedPerson>();
  const here = usePolled<People>("host/here");
  const found = useLoad(
    (signal) => request<People>(`host/players?search=${encodeURIComponent(search)}`, { signal }),
    [search],
    search ? typingPauseMs : 0,
  );

  const everyone = here.value?.people ?? [];
  const present = new Set(everyone.map(({ id }) => id));
  const wanted = folded(search);

  const shown = everyone.filter(({ name }) => folded(name).includes(wanted));
  const away = (found.value ?? found.latest)?.people.filter(({ id }) => !present.has(id)) ?? [];
  const more = found.value && found.value.total - found.value.people.length;
  const alone = !wanted && everyone.every(({ host }) => host);

  return (
    <div class="host-columns">
      <section class="card flush" aria-label={t("host.people")}>
        <div class="host-card-head">
          <div>
            <h2>{here.value ? t("host.hereCount", { count: here.value.total }) : t("host.people")}</h2>
            <p class="hint">{tally(everyone) || t("host.tapAName")}</p>
          </div>
          <SearchField label={t("host.findAnyone")} value={search} onChange={setSearch} />
        </div>
        <ErrorLine text={here.error ?? ""} />
        {!here.value && !here.error && <Loading />}
        <Rows people={shown} onOpen={setOpened} />
        {here.value && alone && (
          <Notice icon="friends" title={t("host.nobodyYet")} text={t("host.nobodyYetText")} />
        )}
        {here.value && away.length > 0 && (
          <>
            <h3 class="host-subhead">{wanted ? t("host.away") : t("host.blockedOrMuted")}</h3>
            <Rows people={away} onOpen={setOpened} />
          </>
        )}
        {!!more && <p class="hint host-note">{t("host.moreFound", { count: more })}</p>}
        {wanted && found.value?.total === 0 && <Notice icon="search" title={t("host.nobodyFound")} />}
        {!here.error && <Failure of={found} />}
      </section>
      <Switches />
      {opened && (
        <PersonDialog
          id={opened.id}
          name={opened.name}
          room={opened.activity?.room}
          onChange={() => {
            here.retry();
            found.retry();
          }}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}
