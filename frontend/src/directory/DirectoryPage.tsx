import { useTitle } from "../app/title";
import { Icon } from "../ui/Icon";
import { directories } from "./places";

/** The places of one section of the menu. */
export function DirectoryPage({ section }: { section: keyof typeof directories }) {
  const { title, places } = directories[section]();
  useTitle(title);
  return (
    <div class="page narrow">
      <h1>{title}</h1>
      <ul class="directory">
        {places
          .filter(({ hidden }) => !hidden)
          .map(({ href, icon, title, text }) => (
            <li key={href}>
              <a class="start" href={href}>
                <span class="emblem">
                  <Icon name={icon} />
                </span>
                <span>
                  <strong>{title}</strong> {text}
                </span>
              </a>
            </li>
          ))}
      </ul>
    </div>
  );
}
