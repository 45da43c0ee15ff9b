import { useState } from "preact/hooks";
import type { LessonLine } from "../api/wire";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, classes, LinkButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { numberText } from "../words/format";
import { t } from "../words/say";
import { topics } from "./course";
import { Exercise } from "./Exercise";
import { Keeping } from "./Keeping";
import { LessonPicture, Star } from "./pictures";
import { isDone, type Solution, tally, useCourse } from "./progress";
import { Unavailable } from "./Unavailable";
import { WhatNext } from "./WhatNext";

const firstUnsolved = (lesson: LessonLine) => lesson.exercises.findIndex(({ score }) => !score);

function Steps({
  lesson,
  index,
  onStep,
}: {
  lesson: LessonLine;
  index: number;
  onStep(index: number): void;
}) {
  return (
    <nav class="exercise-steps" aria-label={t("lessons.exercises")}>
      <LinkButton
        class="square"
        icon="previous"
        href="lessons"
        aria-label={t("lessons.allLessons")}
        title={t("lessons.allLessons")}
      />
      {lesson.exercises.map(({ id, score }, i) => (
        <Button
          key={id}
          class={classes("square", score > 0 && "done")}
          aria-label={t("lessons.exercise", { number: i + 1, score })}
          aria-current={i === index ? "step" : undefined}
          onClick={() => onStep(i)}
        >
          {score > 0 ? <Star /> : numberText(i + 1)}
        </Button>
      ))}
    </nav>
  );
}

function Finish({
  lesson,
  lessons,
  onClose,
}: {
  lesson: LessonLine;
  lessons: LessonLine[];
  onClose(): void;
}) {
  const { stars, mostStars } = tally(lesson);
  const next = [...lessons.slice(lessons.indexOf(lesson)), ...lessons].find((other) => !isDone(other));
  const title = next
    ? t("lessons.lessonDone", { lesson: t(topics[lesson.id].title) })
    : t("lessons.finished");
  return (
    <Dialog title={title} onClose={onClose}>
      <div class="stack lesson-finish">
        <LessonPicture lesson={lesson} />
        <p class="course-stars">
          <Star /> {t("lessons.starCount", { stars, total: mostStars })}
        </p>
        {next ? (
          <LinkButton variant="primary" icon="send" href={`lessons/${next.id}`} autofocus>
            {t("lessons.nextLesson", { lesson: t(topics[next.id].title) })}
          </LinkButton>
        ) : (
          <WhatNext />
        )}
        <LinkButton href="lessons">{t("lessons.allLessons")}</LinkButton>
        <Keeping brief />
      </div>
    </Dialog>
  );
}

interface Props {
  lesson: LessonLine;
  lessons: LessonLine[];
  onSolved(exercise: string, solution: Solution): void;
}

/** The fragment has the exercise's number. It is replaced, so that Back leaves the lesson. */
function Lesson({ lesson, lessons, onSolved }: Props) {
  const [opened] = useState(Math.max(0, firstUnsolved(lesson)));
  const [finished, setFinished] = useState(false);
  const asked = Number(route.value.hash.slice(1)) - 1;
  const index = lesson.exercises[asked] ? asked : opened;
  const exercise = lesson.exercises[index];
  const total = lesson.exercises.length;
  const heading = t("lessons.heading", { lesson: t(topics[lesson.id].title), number: index + 1, total });
  useTitle(heading);

  const goTo = (step: number) => navigate(`lessons/${lesson.id}#${step + 1}`, { replace: true });

  function goOn() {
    if (index + 1 < total) goTo(index + 1);
    else if (isDone(lesson)) setFinished(true);
    else goTo(firstUnsolved(lesson));
  }

  if (!exercise) return null;
  return (
    <Exercise {...{ lesson, exercise, heading, onSolved }} onNext={goOn} onAgain={() => goTo(index)}>
      <Steps lesson={lesson} index={index} onStep={goTo} />
      {finished && <Finish lesson={lesson} lessons={lessons} onClose={() => setFinished(false)} />}
    </Exercise>
  );
}

function NoSuchLesson() {
  useTitle(t("lessons.notFound"));
  return (
    <Notice page icon="search" title={t("lessons.notFound")}>
      <LinkButton variant="primary" href="lessons">
        {t("lessons.allLessons")}
      </LinkButton>
    </Notice>
  );
}

export function LessonPage({ id }: { id: string }) {
  const course = useCourse();
  if (!course.lessons) return <Unavailable {...course} />;
  const lesson = course.lessons.find((one) => one.id === id);
  return lesson ? (
    <Lesson lesson={lesson} lessons={course.lessons} onSolved={course.note} />
  ) : (
    <NoSuchLesson />
  );
}
