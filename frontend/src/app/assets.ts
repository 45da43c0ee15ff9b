/** What the page knows of a language before it has fetched any of its words. */
export interface Language {
  tag: string;
  name: string;
  direction: string;
  pieceLetters: string;
}

interface Assets {
  words: { languages: Language[]; parts: string[]; version: string };
  /** Each feature's stylesheets, in the order of their cascade. */
  styles: Record<string, string[]>;
}

/** What there is to fetch later, as the build lists it in index.html. */
export const assets = (): Assets => JSON.parse(document.getElementById("assets")?.textContent ?? "");

const sheets = new Map<string, Promise<unknown>>();

function addSheet(href: string) {
  return new Promise((onload, reject) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload });
    link.onerror = () => {
      sheets.delete(href);
      link.remove();
      reject(new Error(`${href} did not load`));
    };
    document.head.append(link);
  });
}

export function loadStyles(feature: string) {
  const hrefs = assets().styles[feature] ?? [];
  for (const href of hrefs) if (!sheets.has(href)) sheets.set(href, addSheet(href));
  return Promise.all(hrefs.map((href) => sheets.get(href)));
}
