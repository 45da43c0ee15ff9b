import type { ComponentChildren } from "preact";
import { PieceIcon } from "../board/PieceIcon";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { Star } from "./Stars";
import { allThemes, themeName, themePieces } from "./themes";

export const ownMistakes = "mistakes";

/** What the address asks for: a theme, ownMistakes, or "" for a mix. */
export function choiceIn(search: string): string {
  const query = new URLSearchParams(search);
  return query.has(ownMistakes) ? ownMistakes : (query.get("theme") ?? "");
}

function addressOf(choice: string) {
  if (choice === ownMistakes) return `puzzles?${ownMistakes}`;
  return choice ? `puzzles?theme=${choice}` : "puzzles";
}

function Count({ of }: { of: number }) {
  return of > 0 ? <span class="badge puzzle-count">{numberText(of)}</span> : null;
}

/** On a phone, the choices are below the edge of the screen. */
export function ToChoices({ due }: { due: number }) {
  function go() {
    const choices = document.querySelector(".puzzle-choices");
    choices?.querySelector("a")?.focus({ preventScroll: true });
    choices?.scrollIntoView({ block: "nearest" });
  }
  return (
    <Button variant="quiet" class="tall puzzle-to-choices" icon="menu" onClick={go}>
      {t("puzzles.themes")}
      <Count of={due} />
    </Button>
  );
}

/** What there is to practise. due counts the player's own mistakes that are waiting. */
export function Choices({ chosen, due }: { chosen: string; due: number }) {
  const tile = (choice: string, picture: ComponentChildren, label: string, count = 0) => (
    <a key={choice} href={addressOf(choice)} aria-current={choice === chosen ? "page" : undefined}>
      <span class="puzzle-choice-picture">{picture}</span>
      <span>{label}</span>
      <Count of={count} />
    </a>
  );
  return (
    <nav class="card puzzle-choices" aria-label={t("puzzles.choose")}>
      {tile("", <Star />, t("puzzles.mixed"))}
      {tile(ownMistakes, <Icon name="repeat" />, t("puzzles.yourMistakes"), due)}
      {allThemes.map((theme) =>
        tile(theme, <PieceIcon color="white" role={themePieces[theme]} />, themeName(theme)),
      )}
    </nav>
  );
}
