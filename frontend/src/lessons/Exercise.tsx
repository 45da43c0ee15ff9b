import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type ExerciseLine, type ExerciseScene, type LessonLine, maxExerciseScore } from "../api/wire";
import { announce, toastError } from "../app/announce";
import { MoveInput } from "../board/MoveInput";
import { GameLayout } from "../game/GameLayout";
import { playSound } from "../room/sounds";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Failure";
import { sentences } from "../words/format";
import { t } from "../words/say";
import { tasks, topics } from "./course";
import { ExerciseBoard, type Help } from "./ExerciseBoard";
import { LessonPicture, Score } from "./pictures";
import type { Solution } from "./progress";
import { ReadAloud } from "./ReadAloud";
import { boardText, hintText, refusalText, starsText, verdictText } from "./sentences";
import { type Attempt, useAttempt } from "./useAttempt";

/** After so many wrong moves in a row, Hint stands out. */
const slipsBeforeNudge = 2;

interface Props {
  lesson: LessonLine;
  exercise: ExerciseLine;
  heading: string;
  onSolved(exercise: string, solution: Solution): void;
  onNext(): void;
  onAgain(): void;
  /** What goes under the task. */
  children: ComponentChildren;
}

/** What to read now, and a smaller line under it. */
function speech({ lesson, exercise }: Props, { scene, stage }: Attempt, help?: Help): [string, string?] {
  const task = t(tasks[exercise.id]);
  if (!scene || stage === "waiting") return [task];
  if (stage !== "open" || !help) return [verdictText(scene) ?? task, advice(scene)];
  if (help.kind === "refusal") return [refusalText(scene, help.from), task];
  const { tip } = topics[lesson.id];
  return [hintText(scene, help.kind === "move"), tip ? t(tip) : task];
}

/** How to do better, for a solution that is short of the full score. */
function advice({ moves, par, score }: ExerciseScene): string | undefined {
  if (!score || score === maxExerciseScore) return undefined;
  return moves.length > par ? t("lessons.par", { par }) : t("lessons.helped");
}

/** Takes the keyboard to the main button when a verdict comes, and back afterwards to where moves were made. */
function useVerdictFocus(stage: Attempt["stage"]) {
  const buttons = useRef<HTMLDivElement>(null);
  const movedAt = useRef<Element | null>(null);
  useEffect(() => {
    const from = document.activeElement;
    if (stage === "solved" || stage === "wrong") {
      if (from?.closest(".squares, .inline-form")) movedAt.current = from;
      buttons.current?.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
    } else if (stage === "open" && movedAt.current instanceof HTMLElement) {
      movedAt.current.focus({ preventScroll: true });
      movedAt.current = null;
    }
  }, [stage]);
  return buttons;
}

export function Exercise(props: Props) {
  const { lesson, exercise, heading, onSolved, onNext, onAgain, children } = props;
  const attempt = useAttempt(exercise.id, onSolved);
  const { scene, stage, slips } = attempt;
  const [shown, setShown] = useState<{ scene?: ExerciseScene; help?: Help }>({});
  const help = shown.scene === scene ? shown.help : undefined;
  const buttons = useVerdictFocus(stage);

  useEffect(() => {
    if (stage === "solved") playSound("end");
    if (scene && stage === "open") announce(scene.moves.length ? starsText(scene) : boardText(scene));
  }, [scene, stage]);

  function giveHint() {
    const movers = new Set(scene?.offered?.map((uci) => uci.slice(0, 2)));
    const whole = help?.kind === "piece" || help?.kind === "move" || movers.size === 1;
    if (whole) attempt.noteHelp();
    setShown({ scene, help: { kind: whole ? "move" : "piece" } });
  }

  const [text, aside] = speech(props, attempt, help);
  const moves = scene?.moves.length ?? 0;
  const isStuck = slips >= slipsBeforeNudge || (!!scene && moves > scene.par);
  return (
    <GameLayout
      title={heading}
      board={
        <ExerciseBoard
          attempt={attempt}
          help={help}
          onMove={(uci) => attempt.play(uci).catch(toastError)}
          onRefused={(from) => setShown({ scene, help: { kind: "refusal", from } })}
        />
      }
    >
      <section class={`card exercise ${stage}`} aria-label={t("lessons.task")}>
        <p class="exercise-heading muted" aria-hidden="true">
          {heading}
        </p>
        <div class="exercise-speech">
          <LessonPicture lesson={lesson} />
          <div role="status">
            <p class="exercise-text">{text}</p>
            {aside && <p class="hint">{aside}</p>}
          </div>
          <ReadAloud text={sentences(text, aside)} />
        </div>
        <Failure of={attempt.opening} />
        <div ref={buttons} class="exercise-buttons">
          {stage === "solved" ? (
            <Score score={scene?.score ?? 0} />
          ) : (
            <span class="muted">{moves > 0 && t("lessons.moveCount", { moves })}</span>
          )}
          {moves > 0 && (
            <Button
              class="square"
              icon="undo"
              aria-label={t("lessons.again")}
              title={t("lessons.again")}
              onClick={onAgain}
            />
          )}
          {stage === "solved" && (
            <Button key="next" variant="primary" icon="send" onClick={onNext}>
              {t("lessons.next")}
            </Button>
          )}
          {stage === "wrong" && (
            <Button key="retry" variant="primary" onClick={attempt.takeBack}>
              {t("common.tryAgain")}
            </Button>
          )}
          {(stage === "open" || stage === "waiting") && (
            <Button
              key="hint"
              variant={isStuck ? "primary" : undefined}
              icon="bulb"
              aria-disabled={stage === "waiting"}
              onClick={giveHint}
            >
              {help?.kind === "piece" ? t("lessons.showMove") : t("lessons.hint")}
            </Button>
          )}
        </div>
      </section>
      {children}
      <MoveInput fen={scene?.board.fen ?? ""} onMove={attempt.play} />
    </GameLayout>
  );
}
