import { useState } from "preact/hooks";
import { SettingsDialog } from "../account/SettingsDialog";
import { me, session } from "../api/session";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { IconName } from "../ui/Icon";
import { t } from "../words/say";
import { route } from "./router";

const sections = (): { path: string; label: string; icon: IconName }[] => [
  { path: "", label: t("app.lobby"), icon: "friends" },
  { path: "games", label: t("common.myGames"), icon: "user" },
  { path: "tournaments", label: t("common.tournaments"), icon: "trophy" },
  { path: "analysis", label: t("app.analysis"), icon: "search" },
  { path: "import", label: t("common.import"), icon: "upload" },
  { path: "think", label: t("app.howItThinks"), icon: "tree" },
  { path: "watch", label: t("app.computerMatch"), icon: "computer" },
  ...(session.value.host ? [{ path: "host", label: t("app.host"), icon: "screen" as const }] : []),
];

function Nav({ onFollow }: { onFollow?(): void }) {
  return (
    <nav class="nav" aria-label={t("app.main")}>
      {sections().map(({ path, label, icon }) => (
        <LinkButton
          key={path}
          variant="quiet"
          icon={icon}
          href={`./${path}`}
          aria-current={path === route.value.path.split("/")[0] ? "page" : undefined}
          onClick={onFollow}
        >
          {label}
        </LinkButton>
      ))}
    </nav>
  );
}

export function Header() {
  const [open, setOpen] = useState<"menu" | "settings">();
  const close = () => setOpen(undefined);
  const name = me.value?.name;
  return (
    <header class="header">
      <Button class="skip" onClick={() => document.querySelector("main")?.focus()}>
        {t("app.skipToContent")}
      </Button>
      <a class="brand" href="./" aria-label={t("app.chessroom")}>
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>{t("app.chessroom")}</span>
      </a>
      <Nav />
      <Button
        variant="quiet"
        class="account-button"
        icon={name ? "user" : "settings"}
        aria-label={name ? t("app.settingsOf", { name }) : t("common.settings")}
        onClick={() => setOpen("settings")}
      >
        <bdi>{name ?? t("common.settings")}</bdi>
      </Button>
      <IconButton
        class="square menu-button"
        icon="menu"
        label={t("app.menu")}
        onClick={() => setOpen("menu")}
      />
      {open === "settings" && <SettingsDialog onClose={close} />}
      {open === "menu" && (
        <Dialog title={t("app.menu")} onClose={close}>
          <Nav onFollow={close} />
        </Dialog>
      )}
    </header>
  );
}
