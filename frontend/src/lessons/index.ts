import "./lessons.css";
import "./exercise.css";

export { CoursePage } from "./CoursePage";
export { LessonPage } from "./LessonPage";
