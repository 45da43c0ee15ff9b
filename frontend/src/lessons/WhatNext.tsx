import { useState } from "preact/hooks";
import { NewGameDialog } from "../app/features";
import { Button, LinkButton } from "../ui/Button";
import { t } from "../words/say";

/** For someone who has done the whole course. */
export function WhatNext() {
  const [playing, setPlaying] = useState(false);
  return (
    <div class="row">
      <Button variant="primary" icon="computer" onClick={() => setPlaying(true)}>
        {t("common.playTheComputer")}
      </Button>
      <LinkButton icon="search" href="puzzles">
        {t("puzzles.title")}
      </LinkButton>
      {playing && <NewGameDialog opponent="computer" onClose={() => setPlaying(false)} />}
    </div>
  );
}
