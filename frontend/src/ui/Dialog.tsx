import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../words/say";
import { Button, IconButton } from "./Button";

interface DialogProps {
  title: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

/** What cannot wait for a dialog to close. Nothing outside a modal one can be reached, so each shows it. */
export const urgent = signal<ComponentChildren>(null);

/** The dialog is the target of a press on its backdrop, but also of one on its own scrollbar. */
function isOnBackdrop({ target, clientX, clientY }: MouseEvent, dialog: HTMLElement | null): boolean {
  if (!dialog || target !== dialog) return false;
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const pressedBackdrop = useRef(false);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it before it is removed returns the focus to whatever opened it.
    return () => dialog?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the key for it, and arrives as cancel.
    <dialog
      ref={element}
      class="dialog"
      aria-labelledby={titleId}
      onCancel={(event) => event.target === element.current && onClose()}
      onPointerDown={(event) => {
        pressedBackdrop.current = isOnBackdrop(event, element.current);
      }}
      // Closing any sooner would hand a finger's click to whatever lies beneath.
      onClick={(event) => pressedBackdrop.current && isOnBackdrop(event, element.current) && onClose()}
    >
      <div class="dialog-body stack">
        <div class="dialog-title">
          <h2 id={titleId}>{title}</h2>
          <IconButton icon="close" label={t("common.close")} onClick={onClose} />
        </div>
        {children}
      </div>
      {/* biome-ignore lint/a11y: Enter on a link arrives as a click too. */}
      <div aria-live="assertive" onClick={({ target }) => (target as Element).closest("a") && onClose()}>
        {urgent.value}
      </div>
    </dialog>
  );
}

interface ConfirmProps {
  title: ComponentChildren;
  text: string;
  action: string;
  /** While false, the action cannot be taken. */
  ready?: boolean;
  onConfirm(): void;
  onClose(): void;
}

/** Asks before something that cannot be undone. The safe answer has the focus. */
export function Confirm({ title, text, action, ready = true, onConfirm, onClose }: ConfirmProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      <div class="row even">
        <Button autofocus onClick={onClose}>
          {t("common.cancel")}
        </Button>
        <Button
          variant="danger"
          aria-disabled={!ready}
          onClick={() => {
            onClose();
            onConfirm();
          }}
        >
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
