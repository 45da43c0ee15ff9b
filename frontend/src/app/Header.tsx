import { useState } from "preact/hooks";
import { SettingsDialog } from "../account/SettingsDialog";
import { me } from "../api/session";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import type { IconName } from "../ui/Icon";
import { route } from "./router";

const sections: { path: string; label: string; icon: IconName }[] = [
  { path: "", label: "Lobby", icon: "friends" },
  { path: "games", label: "My games", icon: "user" },
  { path: "analysis", label: "Analysis", icon: "search" },
  { path: "import", label: "Import", icon: "upload" },
  { path: "think", label: "How it thinks", icon: "tree" },
  { path: "watch", label: "Computer match", icon: "computer" },
];

function Nav({ onFollow }: { onFollow?(): void }) {
  return (
    <nav class="nav" aria-label="Main">
      {sections.map(({ path, label, icon }) => (
        <LinkButton
          key={path}
          variant="quiet"
          icon={icon}
          href={`./${path}`}
          aria-current={path === route.value.path ? "page" : undefined}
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
        Skip to content
      </Button>
      <a class="brand" href="./" aria-label="Chessroom">
        <img src="icon.svg" alt="" width="28" height="28" />
        <span>Chessroom</span>
      </a>
      <Nav />
      <Button
        variant="quiet"
        class="account-button"
        icon={name ? "user" : "settings"}
        aria-label={name ? `${name}: settings` : "Settings"}
        onClick={() => setOpen("settings")}
      >
        <bdi>{name ?? "Settings"}</bdi>
      </Button>
      <IconButton class="square menu-button" icon="menu" label="Menu" onClick={() => setOpen("menu")} />
      {open === "settings" && <SettingsDialog onClose={close} />}
      {open === "menu" && (
        <Dialog title="Menu" onClose={close}>
          <Nav onFollow={close} />
        </Dialog>
      )}
    </header>
  );
}
