import { useEffect, useState } from "preact/hooks";
import { announce, toast } from "../app/announce";
import { t } from "../words/say";
import { Button } from "./Button";

/** Plain HTTP has no clipboard API, but still lets a click copy through the older command. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const focused = document.activeElement as HTMLElement | null;
  // Safari copies only while something is selected, and outside an open dialog nothing can be.
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "visually-hidden",
  });
  (focused?.closest("dialog") ?? document.body).append(field);
  field.addEventListener("copy", fill);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}

async function copy(text: string): Promise<boolean> {
  if (!navigator.clipboard) return copyByCommand(text);
  return navigator.clipboard.writeText(text).then(
    () => true,
    () => copyByCommand(text),
  );
}

export function CopyButton({
  text,
  label,
  variant,
}: {
  text: string;
  label: string;
  variant?: "primary" | "quiet";
}) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return undefined;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);

  async function onClick() {
    if (!(await copy(text))) return toast(t("common.copyRefused"));
    setCopied(true);
    announce(t("common.copied"));
  }
  return (
    <Button variant={variant} icon={copied ? "check" : "copy"} onClick={onClick}>
      {copied ? t("common.copied") : label}
    </Button>
  );
}
