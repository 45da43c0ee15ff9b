import { useEffect, useRef } from "preact/hooks";
import { wheelSteps } from "./settings";

/** One notch of a mouse's wheel is more than this, and a touchpad's many small turns add up to it. */
const pixelsPerStep = 40;

/** While the person has asked for it, a wheel over the board steps through the moves. */
export function useWheel(back: () => void, forward: () => void) {
  const steps = useRef({ back, forward });
  steps.current = { back, forward };
  const wanted = wheelSteps.value;
  useEffect(() => {
    if (!wanted) return undefined;
    let turned = 0;
    function onWheel(event: WheelEvent) {
      if (event.ctrlKey || !(event.target as Element).closest(".board")) return;
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) < pixelsPerStep) return;
      steps.current[turned > 0 ? "forward" : "back"]();
      turned = 0;
    }
    addEventListener("wheel", onWheel, { passive: false });
    return () => removeEventListener("wheel", onWheel);
  }, [wanted]);
}
