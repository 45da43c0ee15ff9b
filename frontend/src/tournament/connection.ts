import { computed, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { hasCode, request } from "../api/client";
import { LiveSocket } from "../api/socket";
import { tournamentRoute } from "../api/tournaments";
import type { Tournament, TournamentNews } from "../api/wire";

/** The least time between two requests for the whole of a large tournament. */
const restMs = { organiser: 500, other: 3000 };

/** A tournament as it stands, and the way to change it. */
export class TournamentConnection {
  readonly link = signal<"connecting" | "open" | "reconnecting" | "gone">("connecting");
  /** Why the server will not show it. */
  readonly refusal = signal<unknown>(undefined);
  /** When the times in the view were read. */
  readAt = 0;

  readonly #latest = signal<Tournament | undefined>(undefined);
  readonly #whole = signal<Tournament | undefined>(undefined);
  readonly #wantsWhole = signal(false);
  readonly #route: string;
  readonly #socket: LiveSocket<TournamentNews>;
  #fetching = false;
  #behind = false;

  /** A large one is brief until its whole is wanted. Its lists may then be a moment behind the rest. */
  readonly view = computed(() => {
    const [latest, whole] = [this.#latest.value, this.#whole.value];
    if (!latest?.brief || !whole || !this.#wantsWhole.value) return latest;
    const { players, rounds, standings, apart, away } = whole;
    return { ...latest, players, rounds, standings, apart, away, brief: false };
  });

  constructor(id: string) {
    this.#route = tournamentRoute(id);
    this.#socket = new LiveSocket<TournamentNews>(`${this.#route}/ws`, {
      onMessage: (news) => this.#receive(news),
      onDown: () => {
        if (this.link.peek() === "open") this.link.value = "reconnecting";
      },
      onRefusal: (error) => {
        if (hasCode(error, "tournament_not_found")) this.close();
        else this.refusal.value = error;
      },
    });
  }

  /** Calls one of the tournament's routes, such as "/finish", and shows its answer. */
  async change(method: string, path: string, body: object = {}) {
    this.#accept(await request<Tournament>(this.#route + path, { method, body }));
  }

  wantWhole(wanted: boolean) {
    this.#wantsWhole.value = wanted;
    this.#fetchWhole();
  }

  close() {
    this.#socket.close();
    this.link.value = "gone";
  }

  #receive(news: TournamentNews) {
    if (news.type === "deleted") this.close();
    if (news.type !== "tournament") return;
    // A store that has failed over may have gone back, so a new connection is believed.
    if (this.link.peek() !== "open") this.#latest.value = this.#whole.value = undefined;
    this.link.value = "open";
    this.refusal.value = undefined;
    this.#accept(news.tournament);
    this.#behind = !!news.tournament.brief;
    this.#fetchWhole();
  }

  /** An answer and a message can overtake each other. */
  #accept(tournament: Tournament) {
    const isNews = (held?: Tournament) => !held || tournament.seq >= held.seq;
    if (!tournament.brief && isNews(this.#whole.peek())) this.#whole.value = tournament;
    if (!isNews(this.#latest.peek())) return;
    this.readAt = Date.now();
    this.#latest.value = tournament;
  }

  async #fetchWhole() {
    if (this.#fetching) return;
    this.#fetching = true;
    while (this.#behind && this.#wantsWhole.peek() && this.link.peek() === "open") {
      this.#behind = false;
      try {
        this.#accept(await request<Tournament>(this.#route));
      } catch {
        this.#behind = true;
      }
      const rest = this.#latest.peek()?.you.organiser ? restMs.organiser : restMs.other;
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    this.#fetching = false;
  }
}

export function useTournament(id: string): TournamentConnection {
  const connection = useMemo(() => new TournamentConnection(id), [id]);
  useEffect(() => () => connection.close(), [connection]);
  return connection;
}

/** What every part of a tournament's page is given. */
export interface Shown {
  tournament: Tournament;
  connection: TournamentConnection;
}
