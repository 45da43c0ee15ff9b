export { HintButton } from "./HintButton";
