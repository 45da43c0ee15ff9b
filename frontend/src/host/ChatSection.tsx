import { useState } from "preact/hooks";
import { usePolled } from "../api/usePolled";
import type { RecentChat, SaidLine } from "../api/wire";
import { PlayerName } from "../game/PlayerName";
import { lineText } from "../room/phrases";
import { ErrorLine } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { Loading, Notice } from "../ui/Notice";
import { dateText } from "../words/format";
import { t } from "../words/say";
import { PersonDialog } from "./PersonDialog";

/** What has been said lately in every room. */
export function ChatSection() {
  const { value, error, retry } = usePolled<RecentChat>("host/chat");
  const [opened, setOpened] = useState<SaidLine>();
  return (
    <section class="card flush" aria-label={t("host.recentChat")}>
      <div class="host-card-head">
        <div>
          <h2>{t("host.recentChat")}</h2>
          <p class="hint">{t("host.recentChatHint")}</p>
        </div>
      </div>
      <ErrorLine text={error ?? ""} />
      {!value && !error && <Loading />}
      {value?.lines.length === 0 && <Notice icon="chat" title={t("host.noChat")} />}
      <ul class="rows">
        {value?.lines.map((line) => (
          <li key={`${line.player} ${line.id} ${line.room}`}>
            <button type="button" class="list-row" onClick={() => setOpened(line)}>
              <span class="list-row-text">
                <span class="host-name">
                  <strong>
                    <PlayerName of={line} />
                  </strong>
                  <bdi class="hint">{line.room}</bdi>
                  {line.at && <span class="hint">{dateText(line.at)}</span>}
                </span>
                <span>
                  <bdi>{lineText(line)}</bdi>
                </span>
              </span>
              <Icon name="next" />
            </button>
          </li>
        ))}
      </ul>
      {opened && (
        <PersonDialog
          id={opened.player}
          name={opened.name}
          room={opened.room}
          onChange={retry}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}
