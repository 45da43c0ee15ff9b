import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { t } from "../words/say";
import { CodeForm } from "./CodeForm";
import { NameForm } from "./NameForm";
import { PeopleTiles } from "./PeopleTiles";
import { usePeople } from "./people";

interface SignInProps {
  /** Which form comes first. With "codeOnly", nobody can join by a name. */
  start?: "name" | "code" | "codeOnly";
  /** Called when the visitor goes on to the class's door, which is a page of its own. */
  onDoor?(): void;
}

/** Every way in: a remembered person, a new name, or a code. */
export function SignIn({ start = "name", onDoor }: SignInProps) {
  const people = usePeople() ?? [];
  const [swapped, setSwapped] = useState(false);
  const byName = start !== "codeOnly" && swapped !== (start === "name");
  const box = useRef<HTMLDivElement>(null);
  const shown = useRef(byName);
  useEffect(() => {
    if (byName !== shown.current) box.current?.querySelector("input")?.focus();
    shown.current = byName;
  }, [byName]);
  return (
    <div class="stack" ref={box}>
      <PeopleTiles people={people} />
      {byName ? <NameForm /> : <CodeForm autofocus onDoor={onDoor} />}
      {start !== "codeOnly" && (
        <Button variant="quiet" onClick={() => setSwapped(!swapped)}>
          {byName ? t("account.haveCode") : t("account.haveNoCode")}
        </Button>
      )}
    </div>
  );
}
