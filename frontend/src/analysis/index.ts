export { AnalysisPage } from "./AnalysisPage";
