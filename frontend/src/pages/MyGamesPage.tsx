import { errorText } from "../api/client";
import { me } from "../api/session";
import type { GameList } from "../api/types";
import { useResource } from "../api/useResource";
import { useTitle } from "../app/title";
import { GameRows } from "../game/GameRows";
import { Button, LinkButton } from "../ui/Button";
import { ErrorLine } from "../ui/forms";
import { Loading, Notice } from "../ui/Notice";
import { useMore } from "../ui/useMore";

export function MyGamesPage() {
  useTitle("My games");
  return (
    <div class="page narrow">
      <h1>My games</h1>
      {me.value ? <Games key={me.value.id} /> : <NoGames />}
    </div>
  );
}

function NoGames() {
  return (
    <div class="card">
      <Notice
        icon="flag"
        title="No games yet"
        text="Every game that you play is kept here, to go on with or to look back at."
      >
        <LinkButton variant="primary" href="./">
          Start a game
        </LinkButton>
      </Notice>
    </div>
  );
}

function Games() {
  const { data, error, reload } = useResource<GameList>("me/games");
  const more = useMore("me/games", data);
  if (!data) {
    if (!error) return <Loading />;
    return (
      <Notice title="Your games did not load" text={errorText(error)}>
        <Button onClick={reload}>Try again</Button>
      </Notice>
    );
  }
  const ended = [data, ...more.pages].flatMap((page) => page.ended);
  if (data.current.length + ended.length === 0) return <NoGames />;
  return (
    <>
      {data.current.length > 0 && (
        <section class="stack" aria-label="In progress">
          <h2>In progress</h2>
          <GameRows games={data.current} />
        </section>
      )}
      {ended.length > 0 && (
        <section class="stack" aria-label="Finished">
          <h2>Finished</h2>
          <GameRows games={ended} />
          <ErrorLine text={more.error} />
          {more.hasMore && (
            <Button aria-busy={more.busy} onClick={more.run}>
              Show older games
            </Button>
          )}
        </section>
      )}
    </>
  );
}
