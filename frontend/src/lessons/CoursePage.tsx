import { chapterIds, type LessonLine } from "../api/wire";
import { useTitle } from "../app/title";
import { useKeptScroll } from "../learn/place";
import { classes, LinkButton } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { t } from "../words/say";
import { chapters, topics } from "./course";
import { Keeping } from "./Keeping";
import { LessonPicture, Score, Star } from "./pictures";
import { isDone, tally, useCourse } from "./progress";
import { Unavailable } from "./Unavailable";
import { WhatNext } from "./WhatNext";

function LessonTile({ lesson, isNext }: { lesson: LessonLine; isNext: boolean }) {
  const { done, total, stars } = tally(lesson);
  return (
    <a class={classes("lesson-tile", isNext && "next")} href={`lessons/${lesson.id}`}>
      <LessonPicture lesson={lesson} />
      <strong>{t(topics[lesson.id].title)}</strong>
      {done === total ? (
        <>
          <Score score={Math.floor(stars / total)} />
          <span class="lesson-tick">
            <Icon name="check" />
          </span>
        </>
      ) : (
        <span class="lesson-dots" role="img" aria-label={t("lessons.doneCount", { done, total })}>
          {lesson.exercises.map(({ id, score }) => (
            <i key={id} class={classes(score > 0 && "done")} />
          ))}
        </span>
      )}
    </a>
  );
}

function CourseMap({ lessons }: { lessons: LessonLine[] }) {
  useKeptScroll();
  const { done, total, stars, mostStars } = tally(...lessons);
  const next = lessons.find((lesson) => !isDone(lesson));
  return (
    <div class="page course">
      <header class="card stack course-head">
        <div>
          <h1>{t("lessons.learnChess")}</h1>
          <p class="muted">{next ? t("lessons.intro") : t("lessons.finished")}</p>
        </div>
        {done > 0 && (
          <div>
            <div class="row spread">
              <span id="course-done">{t("lessons.doneCount", { done, total })}</span>
              <span class="course-stars">
                <Star /> {t("lessons.starCount", { stars, total: mostStars })}
              </span>
            </div>
            <progress aria-labelledby="course-done" value={done} max={total} />
          </div>
        )}
        {next ? (
          <LinkButton variant="primary" icon="play" href={`lessons/${next.id}`}>
            {done > 0 ? t("lessons.goOn", { lesson: t(topics[next.id].title) }) : t("lessons.start")}
          </LinkButton>
        ) : (
          <WhatNext />
        )}
        <Keeping />
      </header>
      {chapterIds.map((chapter) => (
        <section key={chapter} class="stack" aria-label={t(chapters[chapter])}>
          <h2>{t(chapters[chapter])}</h2>
          <ol class="lesson-tiles">
            {lessons
              .filter((lesson) => lesson.chapter === chapter)
              .map((lesson) => (
                <li key={lesson.id}>
                  <LessonTile lesson={lesson} isNext={lesson === next} />
                </li>
              ))}
          </ol>
        </section>
      ))}
    </div>
  );
}

/** Every lesson, with how far the visitor has come. None is locked. */
export function CoursePage() {
  useTitle(t("lessons.title"));
  const course = useCourse();
  return course.lessons ? <CourseMap lessons={course.lessons} /> : <Unavailable {...course} />;
}
