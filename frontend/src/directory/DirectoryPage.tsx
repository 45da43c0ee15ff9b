import { useTitle } from "../app/title";
import { StartFace } from "../home/StartFace";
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
                <StartFace icon={icon} title={title} text={text} />
              </a>
            </li>
          ))}
      </ul>
    </div>
  );
}
