import { Icon, type IconName } from "../ui/Icon";

/** What a link or a button of the class `start` holds. */
export function StartFace({ icon, title, text }: { icon: IconName; title: string; text: string }) {
  return (
    <>
      <span class="emblem">
        <Icon name={icon} />
      </span>
      <span>
        <strong>{title}</strong> {text}
      </span>
    </>
  );
}
