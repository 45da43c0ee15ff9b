/** A tournament's page, relative to the home page. */
export const tournamentPath = (id: string) => `tournament/${encodeURIComponent(id)}`;

export const tournamentRoute = (id: string) => `tournaments/${encodeURIComponent(id)}`;
