import "./host.css";
import type { ComponentType } from "preact";
import { SignIn } from "../account/SignIn";
import { session } from "../api/session";
import { SetsSection, TournamentsSection } from "../app/features";
import { useTitle } from "../app/title";
import { CardNotices } from "../members/CardNotices";
import { MembersSection } from "../members/MembersSection";
import { LinkButton } from "../ui/Button";
import { type PlainKey, t } from "../words/say";
import { ChatSection } from "./ChatSection";
import { JoinScreen } from "./JoinScreen";
import { PeopleSection } from "./PeopleSection";
import { RoomsSection } from "./RoomsSection";
import { SetupSection } from "./SetupSection";

interface Section {
  /** Its address is host/NAME. */
  name: string;
  label: PlainKey;
  Body: ComponentType;
}

const today: Section = { name: "", label: "host.today", Body: PeopleSection };

const sections: Section[] = [
  today,
  { name: "members", label: "members.members", Body: MembersSection },
  { name: "tournaments", label: "common.tournaments", Body: TournamentsSection },
  { name: "sets", label: "host.sets", Body: SetsSection },
  { name: "chat", label: "host.chat", Body: ChatSection },
  { name: "rooms", label: "host.rooms", Body: RoomsSection },
  { name: "setup", label: "host.setup", Body: SetupSection },
];

export function HostPage({ section }: { section: string }) {
  if (!session.value.host) return <NotAHost />;
  if (section === "join") return <JoinScreen />;
  return <Frame shown={sections.find(({ name }) => name === section) ?? today} />;
}

function Frame({ shown }: { shown: Section }) {
  useTitle(t(shown.label));
  return (
    <div class="page host">
      <div class="row spread">
        <h1>{t("host.title")}</h1>
        <div class="row host-links">
          <LinkButton icon="chart" href="ratings">
            {t("player.ratings")}
          </LinkButton>
          <LinkButton icon="eye" href="wall">
            {t("wall.title")}
          </LinkButton>
          <LinkButton variant="primary" icon="screen" href="host/join">
            {t("host.joinScreen")}
          </LinkButton>
        </div>
      </div>
      <nav class="host-tabs" aria-label={t("host.title")}>
        {sections.map(({ name, label }) => (
          <a key={name} href={name ? `host/${name}` : "host"} aria-current={name === shown.name && "page"}>
            {t(label)}
          </a>
        ))}
      </nav>
      <CardNotices />
      <shown.Body />
    </div>
  );
}

function NotAHost() {
  useTitle(t("host.forHosts"));
  return (
    <div class="page gate">
      <div class="card stack">
        <h1>{t("host.forHosts")}</h1>
        <p class="muted">{t("host.forHostsText")}</p>
        <SignIn start="codeOnly" />
      </div>
    </div>
  );
}
