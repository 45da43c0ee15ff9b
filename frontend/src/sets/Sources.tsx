// The three ways to get puzzles, for a new set or for one that exists.

import { useState } from "preact/hooks";
import type { SetIntake } from "../api/wire";
import { navigate } from "../app/router";
import { Icon, type IconName } from "../ui/Icon";
import { t } from "../words/say";
import { hostPath } from "./api";
import { FileDialog } from "./FileDialog";
import { ThemesDialog } from "./ThemesDialog";

export interface SourceProps {
  /** The set to add to. Without one, a new set is made. */
  id?: string;
  onAdded(intake: SetIntake): void;
  onClose(): void;
}

function Source(props: { icon: IconName; title: string; text: string; onClick(): void }) {
  return (
    <button type="button" class="set-source" onClick={props.onClick}>
      <Icon name={props.icon} />
      <span>
        <strong>{props.title}</strong> <span class="hint">{props.text}</span>
      </span>
    </button>
  );
}

export function Sources({ id }: { id?: string }) {
  const [open, setOpen] = useState<"themes" | "file">();
  const onClose = () => setOpen(undefined);
  function onAdded({ set }: SetIntake) {
    if (!set) return;
    onClose();
    navigate(hostPath(set.id));
  }
  return (
    <div class="set-sources">
      <Source
        icon="bulb"
        title={t("sets.byTheme")}
        text={t("sets.byThemeText")}
        onClick={() => setOpen("themes")}
      />
      <Source
        icon="edit"
        title={t("sets.ownPosition")}
        text={t("sets.ownPositionText")}
        onClick={() => navigate(id ? `host/position?set=${id}` : "host/position")}
      />
      <Source
        icon="upload"
        title={t("sets.fromFile")}
        text={t("sets.fromFileText")}
        onClick={() => setOpen("file")}
      />
      {open === "themes" && <ThemesDialog id={id} onAdded={onAdded} onClose={onClose} />}
      {open === "file" && <FileDialog id={id} onAdded={onAdded} onClose={onClose} />}
    </div>
  );
}
