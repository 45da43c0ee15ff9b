import { useEffect } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import { announce } from "../app/announce";
import { navigate } from "../app/router";
import { LettersMenu } from "../learn/LettersMenu";
import { usePlace } from "../learn/place";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { Loading } from "../ui/Notice";
import { sentences, withFullStop } from "../words/format";
import { t } from "../words/say";
import { EncodingMenu } from "./EncodingMenu";
import { GamePicker } from "./GamePicker";
import { readGames, type Upload } from "./upload";

/** The games of what was imported. It is read again whenever its encoding or letters are changed. */
export function ImportedFile({ upload }: { upload: Upload }) {
  const [encoding, setEncoding] = usePlace("encoding", upload.encoding);
  const [letters, setLetters] = usePlace("letters", upload.letters ?? "");
  const reading = useLoad(
    (signal) => readGames({ ...upload, encoding, letters }, signal),
    [encoding, letters],
  );
  const list = reading.value;
  useEffect(() => {
    if (!list) return;
    const bad = list.games.filter((game) => game.error).length;
    const found = t("import.found", { count: list.games.length - bad });
    announce(
      bad ? sentences(withFullStop(found), withFullStop(t("import.unreadable", { count: bad }))) : found,
    );
  }, [list]);

  return (
    <section class="card flush import-list" aria-label={t("import.importedGames")}>
      <div class="stack">
        <div class="row spread">
          <div class="import-source">
            <h2>
              {list
                ? t("import.games", { count: list.games.filter((game) => !game.error).length })
                : t("import.importedGames")}
            </h2>
            <p class="hint">
              <bdi>{upload.source}</bdi>
            </p>
          </div>
          <Button icon="undo" onClick={() => navigate("import")}>
            {t("import.importAnother")}
          </Button>
        </div>
        {encoding !== undefined && <EncodingMenu value={encoding} onChange={setEncoding} />}
        {list?.assumedEncoding && <p class="hint">{t("import.assumedEncoding")}</p>}
        <LettersMenu value={letters} onChange={setLetters} />
        {!reading.done && !list && <Loading text={t("import.readingTheGames")} />}
        <Failure of={reading} />
      </div>
      {list && <GamePicker games={list.games} />}
    </section>
  );
}
