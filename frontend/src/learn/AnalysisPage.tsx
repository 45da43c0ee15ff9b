import { route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { Analysis } from "./analysis/Analysis";
import { AnalysisBoard } from "./analysis/AnalysisBoard";
import { Editor } from "./analysis/Editor";
import { MainLineReview } from "./analysis/MainLineReview";
import { restore } from "./analysis/saved";
import { useLoad } from "./useLoad";
import "./learn.css";

/** The editor and the review have addresses of their own, so that Back closes them. */
function Workspace({ analysis }: { analysis: Analysis }) {
  const { hash } = route.value;
  if (hash === "#edit") return <Editor analysis={analysis} />;
  if (hash === "#review" && analysis.tree.root.children.length > 0)
    return <MainLineReview analysis={analysis} />;
  return <AnalysisBoard analysis={analysis} />;
}

export default function AnalysisPage() {
  useTitle("Analysis board");
  // Two history entries can share an address and hold different analyses, so every navigation counts.
  const { value, error, retry } = useLoad(
    async (signal) => new Analysis(await restore(signal)),
    [route.value],
  );
  if (value) return <Workspace analysis={value} />;
  if (!error) return <Loading />;
  return (
    <Notice page icon="search" title="This position did not open" text={error}>
      <LinkButton variant="primary" href="analysis">
        Start from the usual position
      </LinkButton>
      <Button onClick={retry}>Try again</Button>
    </Notice>
  );
}
