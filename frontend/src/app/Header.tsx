import { useState } from "preact/hooks";
import { me } from "../api/session";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { t } from "../words/say";
import { LanguageDialog, SettingsDialog } from "./features";
import { route } from "./router";
import { currency, sections } from "./sections";

function Nav({ onFollow }: { onFollow?(): void }) {
  return (
    <nav class="nav" aria-label={t("app.main")}>
      {sections().map((section) => (
        <LinkButton
          key={section.path}
          variant="quiet"
          icon={section.icon}
          href={`./${section.path}`}
          aria-current={currency(section, route.value.path)}
          onClick={onFollow}
        >
          {section.label}
        </LinkButton>
      ))}
    </nav>
  );
}

export function Header() {
  const [open, setOpen] = useState<"menu" | "settings" | "language">();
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
      <IconButton
        class="square language-button"
        icon="globe"
        label={t("language.label")}
        onClick={() => setOpen("language")}
      />
      <Button
        variant="quiet"
        class={name ? "account-button" : "account-button nameless"}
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
      {open === "language" && <LanguageDialog onClose={close} />}
      {open === "settings" && <SettingsDialog onClose={close} />}
      {open === "menu" && (
        <Dialog title={t("app.menu")} onClose={close}>
          <Nav onFollow={close} />
        </Dialog>
      )}
    </header>
  );
}
