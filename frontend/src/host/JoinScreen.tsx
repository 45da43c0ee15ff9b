import "./join.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { club } from "../api/club";
import { accessCode } from "../api/session";
import { usePolled } from "../api/usePolled";
import type { Door, HostedPerson, People } from "../api/wire";
import { preference } from "../app/preferences";
import { useTitle } from "../app/title";
import { Code } from "../members/Code";
import { QrCode } from "../qr/QrCode";
import { inviteLink, mustAskForAddress, publicLink } from "../share/address";
import { Button, classes, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { rich, t } from "../words/say";
import { AddressPicker, shortAddress } from "./AddressPicker";

/** How long a class takes to pick up its tablets, after which silence means trouble. */
const patienceMs = 45_000;
/** More names than this cannot be read from across a room. */
const mostNames = 60;
const mostLargeNames = 28;

const namesShown = preference("joinNames", true);

/** The people in the order in which they came, so that a name stays where its owner saw it. */
function useArrivals(people: HostedPerson[]): HostedPerson[] {
  const places = useRef(new Map<string, number>()).current;
  for (const { id } of people) if (!places.has(id)) places.set(id, places.size);
  return [...people].sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0));
}

function Advice() {
  return (
    <ol class="join-advice">
      <li>{t("host.helpWifi")}</li>
      <li>{t("host.helpFirewall")}</li>
      <li>{t("host.helpSchool")}</li>
    </ol>
  );
}

function Arrivals({ people }: { people: HostedPerson[] }) {
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), patienceMs);
    return () => clearTimeout(timer);
  }, []);
  const names = useArrivals(people).slice(-mostNames);
  const stuck = waited && names.length === 0;
  return (
    <section class="join-arrivals" aria-label={t("host.people")}>
      <h2 aria-live="polite">{stuck ? t("host.help") : t("host.arrivedCount", { count: people.length })}</h2>
      {stuck && <Advice />}
      {namesShown.value && (
        <ul class={classes("join-names", names.length > mostLargeNames && "many")}>
          {names.map(({ id, name }) => (
            <li key={id}>
              <bdi>{name}</bdi>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** For the projector. The whole class sees it, so it has names and the way in, and nothing else. */
export function JoinScreen() {
  useTitle(t("host.joinScreen"));
  const [helping, setHelping] = useState(false);
  const here = usePolled<People>("host/here");
  const doorCode = usePolled<Door>("host/door").value?.code;
  const address = shortAddress(publicLink(""));

  if (mustAskForAddress())
    return (
      <div class="page gate">
        <div class="card stack">
          <h1>{t("host.needAddress")}</h1>
          <p class="muted">{t("host.needAddressText")}</p>
          <AddressPicker />
        </div>
      </div>
    );
  return (
    <div class="join">
      <div class="join-qr">
        <QrCode text={doorCode ? publicLink(`door#${doorCode}`) : inviteLink("")} label={t("share.qrCode")} />
      </div>
      <div class="join-way">
        <h1>{t("host.joinTitle")}</h1>
        <p class="join-step">{t("host.joinStep")}</p>
        <p class="join-address" dir="ltr" translate={false} style={{ "--length": String(address.length) }}>
          {address}
        </p>
        {doorCode ? (
          <p class="join-step">{rich("members.joinByDoor", { code: () => <Code text={doorCode} /> })}</p>
        ) : club.value.membersOnly ? (
          <p class="join-step">{t("host.joinByCard")}</p>
        ) : (
          accessCode.value && (
            <p class="join-step">{t("host.joinByAccessCode", { code: accessCode.value })}</p>
          )
        )}
      </div>
      <Arrivals people={here.value?.people.filter(({ host }) => !host) ?? []} />
      <div class="row join-tools">
        <LinkButton variant="quiet" icon="previous" href="host">
          {t("host.title")}
        </LinkButton>
        <Button
          variant="quiet"
          onClick={() => {
            namesShown.value = !namesShown.value;
          }}
        >
          {namesShown.value ? t("host.hideNames") : t("host.showNames")}
        </Button>
        <Button variant="quiet" onClick={() => setHelping(true)}>
          {t("host.help")}
        </Button>
        {here.error && <span role="status">{t("common.reconnecting")}</span>}
      </div>
      {helping && (
        <Dialog title={t("host.help")} onClose={() => setHelping(false)}>
          <Advice />
          <AddressPicker />
        </Dialog>
      )}
    </div>
  );
}
