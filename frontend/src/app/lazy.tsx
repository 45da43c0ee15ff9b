import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";

/** A component whose code is fetched when it is first shown. */
export function lazy<P extends object>(load: () => Promise<ComponentType<P>>) {
  const loaded = signal<ComponentType<P> | null>(null);
  return function Lazy(props: P) {
    const [failed, setFailed] = useState(false);
    useEffect(() => {
      load().then(
        (component) => {
          loaded.value = component;
        },
        () => setFailed(true),
      );
    }, []);
    if (loaded.value) return <loaded.value {...props} />;
    if (!failed) return <Loading />;
    return (
      <Notice title="This part did not load" text="The connection dropped, or the server has been updated.">
        <Button onClick={() => location.reload()}>Reload</Button>
      </Notice>
    );
  };
}
