import { useState } from "preact/hooks";
import { request } from "../api/client";
import { useAction } from "./forms";

/** The pages of a list that follow its first, fetched one at a time by cursor. */
export function useMore<Page extends { next?: string }>(path: string, first: Page | undefined) {
  const [pages, setPages] = useState<Page[]>([]);
  const cursor = (pages.at(-1) ?? first)?.next;
  const action = useAction(async () => {
    const query = `${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(cursor ?? "")}`;
    setPages([...pages, await request<Page>(path + query)]);
  });
  return { pages, hasMore: !!cursor, ...action };
}
