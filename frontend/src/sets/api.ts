import { signal } from "@preact/signals";
import { request } from "../api/client";
import type { PuzzleSet, SetIntake, SetPick, SetPosition } from "../api/wire";
import { loadServerWords } from "../words/load";

/** The address of a set's page for a host, and its route in the API. */
export const hostPath = (id: string) => `host/sets/${encodeURIComponent(id)}`;

/** Where new puzzles go: into a set, or into a new one with a name. */
export type Target = { id: string } | { name: string };

/** What came of the last puzzles that were added, for their set's page to tell. */
export const lastIntake = signal<SetIntake | undefined>(undefined);

export async function addPuzzles(
  target: Target,
  from: "themes" | "position" | "csv" | "pgn",
  body: SetPick | SetPosition | Blob,
  letters = "",
) {
  const source = { from, ...(letters && { letters }) };
  const path =
    "id" in target
      ? `${hostPath(target.id)}/puzzles?${new URLSearchParams(source)}`
      : `host/sets?${new URLSearchParams({ ...source, name: target.name })}`;
  const intake = await request<SetIntake>(path, { body });
  if (intake.faults.length) await loadServerWords();
  lastIntake.value = intake;
  return intake;
}

export const setSent = (id: string, sent: boolean) =>
  request<PuzzleSet>(`${hostPath(id)}/sent`, { method: sent ? "PUT" : "DELETE" });
