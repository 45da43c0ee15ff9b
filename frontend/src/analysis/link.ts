// A shared analysis travels in its link's fragment, which no server sees or stores.

import { WordedError } from "../api/client";
import { accessCode } from "../api/session";
import type { Color } from "../api/wire";
import { publicLink } from "../share/address";
import { t } from "../words/say";

/** In characters. Mail and chat programs cut or refuse longer links. */
const maxLinkLength = 8000;

/** Links outlive releases: add fields, and change none. */
export interface SharedAnalysis {
  pgn: string;
  cursor: number[];
  orientation: Color;
}

/** This form has a checksum, so a link that lost its end is never taken for a shorter game. */
const compression = "deflate";

const through = (part: BlobPart, codec: CompressionStream | DecompressionStream) =>
  new Response(new Blob([part]).stream().pipeThrough(codec));

/** The link that opens shared on any device, or undefined if it would be too long to send. */
export async function shareLink(shared: SharedAnalysis): Promise<string | undefined> {
  const bytes = await through(JSON.stringify(shared), new CompressionStream(compression)).arrayBuffer();
  if (bytes.byteLength > maxLinkLength) return undefined;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  const fragment = new URLSearchParams({
    shared: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""),
    ...(accessCode.value && { code: accessCode.value }),
  });
  const link = publicLink(`analysis#${fragment}`);
  return link.length > maxLinkLength ? undefined : link;
}

async function unpack(text: string): Promise<Partial<SharedAnalysis> | null> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  return through(bytes, new DecompressionStream(compression)).json();
}

/** The analysis in an address's fragment, if it has one. */
export async function readShared(hash: string): Promise<SharedAnalysis | undefined> {
  const text = new URLSearchParams(hash.slice(1)).get("shared");
  if (text === null) return undefined;
  const shared = text.length <= maxLinkLength ? await unpack(text).catch(() => null) : null;
  if (typeof shared?.pgn !== "string" || !Array.isArray(shared.cursor)) {
    throw new WordedError(() => t("analysis.brokenLink"));
  }
  return {
    pgn: shared.pgn,
    cursor: shared.cursor.map(Number),
    orientation: shared.orientation === "black" ? "black" : "white",
  };
}
