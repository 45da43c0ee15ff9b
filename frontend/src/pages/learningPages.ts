// One chunk for all of these. As five, they would cut the code that they share with the first
// load into many small files.

export { default as AnalysisPage } from "../learn/AnalysisPage";
export { default as ImportPage } from "../learn/ImportPage";
export { default as ReviewPage } from "../learn/ReviewPage";
export { default as ThinkPage } from "../learn/ThinkPage";
export { default as WatchPage } from "../learn/WatchPage";
