export { ProgressPage } from "./ProgressPage";
