import type { ComponentProps } from "preact";
import { Icon, type IconName } from "./Icon";

interface Look {
  variant?: "primary" | "quiet" | "danger";
  icon?: IconName;
  class?: string;
}

type ButtonProps = Look & Omit<ComponentProps<"button">, "class">;

/** Joins the class names that are set. */
export function classes(...names: (string | false | null | undefined)[]) {
  return names.filter(Boolean).join(" ");
}

/** With aria-disabled it ignores clicks but, unlike a disabled button, keeps the keyboard's focus. */
export function Button({ variant, icon, class: extra, children, onClick, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      class={classes("button", variant, extra)}
      onClick={rest["aria-disabled"] ? undefined : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only its icon. The label is its tooltip and its name to screen readers. */
export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button variant="quiet" class="square" aria-label={label} title={label} {...rest} />;
}

/** A link that looks like a button. */
export function LinkButton(props: Look & Omit<ComponentProps<"a">, "class">) {
  const { variant, icon, class: extra, children, ...rest } = props;
  return (
    <a class={classes("button", variant, extra)} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
