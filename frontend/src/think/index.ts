export { ThinkPage } from "./ThinkPage";
