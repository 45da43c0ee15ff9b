// Tournaments for the tests of their pages.

/**
 * Creates a tournament through the API. players are visitors, who join it, and names, who have no
 * device. change calls one of its routes as the organiser.
 */
export async function createTournament(site, organiser, settings, players = []) {
  const { token } = organiser;
  const { id } = await site.api("tournaments", { token, body: { name: "Autumn cup", ...settings } });
  const route = `tournaments/${id}`;
  const change = (method, path, body = {}) => site.api(route + path, { token, method, body });
  for (const player of players) {
    if (typeof player === "string") await change("POST", "/players", { name: player });
    else await site.api(`${route}/players`, { token: player.token, body: {} });
  }
  return { id, path: `tournament/${id}`, change, read: () => site.api(route, { token }) };
}

const oneLine = (text) => text.replace(/\s+/g, " ").trim();

/** The boards of the preview, each as its number and its players, White first. */
export async function previewed(visitor) {
  return (await visitor.page.locator(".preview-boards > li").allInnerTexts()).map(oneLine);
}

/** The standings, each line as its place, name and points. */
export async function standings(visitor) {
  const read = (rows) => rows.map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent.trim()));
  return (await visitor.page.locator(".standings tbody tr").evaluateAll(read)).map((row) => row.join(" "));
}

/** Opens the board of the shown round on which a player sits. */
export const openBoard = (visitor, name) =>
  visitor.page.locator(".pairing", { hasText: name }).first().click();

/** Presses the button of a result, by what it says in words, such as "Ann won". */
export const tapResult = (visitor, verdict) =>
  visitor.page
    .getByRole("button", { name: new RegExp(`^\\S+( \\S)? ${verdict}$`) })
    .last()
    .click();
