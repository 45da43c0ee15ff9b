import type { ComponentChildren } from "preact";
import { t } from "../words/say";
import { Icon, type IconName } from "./Icon";

interface NoticeProps {
  title: string;
  text?: string;
  icon?: IconName;
  /** Whether the notice is all that the page shows, and so its main heading. */
  page?: boolean;
  /** What the visitor can do about it. */
  children?: ComponentChildren;
}

/** An empty or failed state. */
export function Notice({ title, text, icon, page, children }: NoticeProps) {
  const Heading = page ? "h1" : "strong";
  return (
    <div class={page ? "notice whole" : "notice"}>
      {icon && (
        <span class="emblem">
          <Icon name={icon} />
        </span>
      )}
      <Heading>{title}</Heading>
      {text && <p class="muted">{text}</p>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Loading({ text = t("common.loading") }: { text?: string }) {
  return (
    <div class="loading" role="status">
      <span class="spinner" />
      {text}
    </div>
  );
}
