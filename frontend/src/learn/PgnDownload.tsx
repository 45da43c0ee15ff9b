import { LinkButton } from "../ui/Button";

/** A link that saves text which the page already holds as a file. */
export function PgnDownload({ pgn, name, label }: { pgn: string; name: string; label: string }) {
  const href = `data:application/x-chess-pgn;charset=utf-8,${encodeURIComponent(pgn)}`;
  return (
    <LinkButton icon="download" href={href} download={`${name}.pgn`}>
      {label}
    </LinkButton>
  );
}
