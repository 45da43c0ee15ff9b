import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { useSettled } from "../ui/time";
import { t } from "../words/say";
import { withFigurines } from "./figurines";

interface Question {
  text: string;
  answer(yes: boolean): void;
}

/** Asks before a move is sent. A question is withdrawn when subject, such as the position, changes. */
export function useConfirmation(subject: string) {
  const [question, setQuestion] = useState<Question>();
  const open = useRef<Question>();

  const [answers, setAnswers] = useState(0);
  const settled = useSettled(String(answers));

  function answer(yes: boolean) {
    open.current?.answer(yes);
    open.current = undefined;
    setQuestion(undefined);
  }
  function press(yes: boolean) {
    answer(yes);
    setAnswers(answers + 1);
  }
  useLayoutEffect(() => () => answer(false), [subject]);

  return {
    ask: (text: string) =>
      new Promise<boolean>((resolve) => {
        answer(false);
        open.current = { text, answer: resolve };
        setQuestion(open.current);
      }),
    withdraw: () => answer(false),
    // For a moment afterwards, something takes a second tap that would land on what lies beneath.
    bar: question ? (
      <Bar text={question.text} answer={press} />
    ) : (
      !settled && <div class="confirm-move spent" />
    ),
  };
}

/** It lies clear of the board, so that the position can be studied before the answer. */
function Bar({ text, answer }: Question) {
  const element = useRef<HTMLFieldSetElement>(null);
  const textId = useId();
  useLayoutEffect(() => {
    const focused = document.activeElement as HTMLElement | null;
    element.current?.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
    return () => focused?.focus({ preventScroll: true });
  }, []);
  return (
    <fieldset
      ref={element}
      class="confirm-move"
      aria-labelledby={textId}
      onKeyDown={(event) => event.key === "Escape" && answer(false)}
    >
      <p id={textId}>{withFigurines(text)}</p>
      <Button icon="undo" onClick={() => answer(false)}>
        {t("common.cancel")}
      </Button>
      <Button variant="primary" icon="check" onClick={() => answer(true)}>
        {t("board.confirm")}
      </Button>
    </fieldset>
  );
}
