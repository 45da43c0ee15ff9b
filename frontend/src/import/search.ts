import type { PgnEntry } from "../api/wire";

/** What Unicode does not take apart into a plain character and an accent. */
const plainLetters: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
  "⁄": "/",
};

/** Text without case or accents, and with one kind of dash, which only numbers keep: "1-0". */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’ʼ]/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\P{ASCII}/gu, (letter) => plainLetters[letter] ?? letter)
    .replace(/\d-\d|[-,·]/g, (found) => (found.length > 1 ? found : " "));
}

/** Makes a search of games, by their tags and by whatever else the list prints of each. */
export function searchOf(games: PgnEntry[], printed: (game: PgnEntry) => string) {
  let texts: string[] | undefined;
  const textOf = (game: PgnEntry) => plain([printed(game), ...game.tags.map((tag) => tag.value)].join(" "));
  return (search: string): PgnEntry[] => {
    const words = plain(search).match(/\S+/g);
    if (!words) return games;
    texts ??= games.map(textOf);
    return games.filter((_, i) => words.every((word) => texts?.[i]?.includes(word)));
  };
}
