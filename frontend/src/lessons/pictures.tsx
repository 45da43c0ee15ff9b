import { type LessonLine, maxExerciseScore } from "../api/wire";
import { PieceIcon } from "../board/PieceIcon";
import { classes } from "../ui/Button";
import { t } from "../words/say";
import { topics } from "./course";

export function Star({ empty }: { empty?: boolean }) {
  return (
    <svg class={classes("lesson-star", empty && "empty")} viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 2.5l2.9 6.1 6.6.9-4.8 4.6 1.2 6.6L12 17.5l-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z" />
    </svg>
  );
}

export function Score({ score }: { score: number }) {
  const label = t("lessons.starCount", { stars: score, total: maxExerciseScore });
  return (
    <span class="lesson-score" role="img" aria-label={label}>
      {Array.from({ length: maxExerciseScore }, (_, i) => (
        <Star key={i} empty={i >= score} />
      ))}
    </span>
  );
}

export function LessonPicture({ lesson }: { lesson: LessonLine }) {
  return (
    <span class={`lesson-picture ${lesson.chapter}`}>
      {topics[lesson.id].picture.map((piece, i) => (
        <PieceIcon key={i} {...piece} />
      ))}
    </span>
  );
}
