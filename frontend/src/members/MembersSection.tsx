import "./members.css";
import { useState } from "preact/hooks";
import { apiUrl } from "../api/client";
import { useRoute } from "../api/useLoad";
import type { MemberList } from "../api/wire";
import { PersonDialog } from "../host/PersonDialog";
import { Button, LinkButton } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Loading } from "../ui/Notice";
import { t } from "../words/say";
import { AddMembers, pasted } from "./AddMembers";
import { DoorPanel } from "./DoorPanel";
import { replaceCards } from "./freshCards";
import { byName } from "./names";
import { Picker } from "./Picker";

/** The host's list of members, with their cards and the door. */
export function MembersSection() {
  const list = useRoute<MemberList>("host/members");
  const [isAdding, setIsAdding] = useState(pasted.peek() !== "");
  const [isPicking, setIsPicking] = useState(false);
  const [openId, setOpenId] = useState("");
  if (!list.latest) return list.error ? <Failure of={list} /> : <Loading />;

  const people = byName(list.latest.members);
  const members = people.filter(({ member }) => member);
  const opened = people.find(({ id }) => id === openId);
  if (members.length === 0) return <AddMembers />;
  if (isAdding) return <AddMembers onCancel={() => setIsAdding(false)} />;
  return (
    <div class="stack">
      <section class="card stack" aria-label={t("members.members")}>
        <div class="row spread">
          <h2>{t("members.count", { count: members.length })}</h2>
          <div class="row">
            <Button variant="primary" icon="plus" onClick={() => setIsAdding(true)}>
              {t("members.add")}
            </Button>
            <Button onClick={() => setIsPicking(true)}>{t("members.newCards")}</Button>
          </div>
        </div>
        <div class="member-tiles">
          {people.map(({ id, name, host, blocked }) => (
            <Button key={id} onClick={() => setOpenId(id)}>
              <bdi>{name}</bdi>
              {host && <span class="badge good">{t("members.host")}</span>}
              {blocked && <span class="badge bad">{t("members.blocked")}</span>}
            </Button>
          ))}
        </div>
        <div class="row">
          <LinkButton variant="quiet" icon="download" href={apiUrl("host/progress.csv")} download>
            {t("progress.downloadClass")}
          </LinkButton>
        </div>
      </section>
      <DoorPanel members={members} />
      {isPicking && (
        <Picker
          title={t("members.newCards")}
          text={t("members.replaceText")}
          people={members.filter(({ host }) => !host)}
          action={(count) => t("members.replaceCards", { count })}
          onPick={replaceCards}
          onClose={() => setIsPicking(false)}
        />
      )}
      {opened && (
        <PersonDialog id={opened.id} name={opened.name} onChange={list.retry} onClose={() => setOpenId("")} />
      )}
    </div>
  );
}
