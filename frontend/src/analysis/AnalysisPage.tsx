import "../learn/learn.css";
import "./analysis.css";
import { useLoad } from "../api/useLoad";
import { navigate, route } from "../app/router";
import { useTitle } from "../app/title";
import { Button, LinkButton } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { t } from "../words/say";
import { Analysis } from "./Analysis";
import { AnalysisBoard } from "./AnalysisBoard";
import { Editor } from "./Editor";
import { MainLineReview } from "./MainLineReview";
import { boardAddress, restore } from "./saved";

/** The editor and the review have addresses of their own, so that Back closes them. */
function Workspace({ analysis }: { analysis: Analysis }) {
  const { hash } = route.value;
  if (hash === "#edit")
    return (
      <Editor
        start={{
          fen: analysis.node.value.fen,
          variant: analysis.tree.variant,
          orientation: analysis.orientation.value,
        }}
        action={t("common.analyse")}
        onDone={({ orientation, ...position }) =>
          navigate(boardAddress({ ...position, moves: [] }, orientation))
        }
        onCancel={() => analysis.openIn("")}
      />
    );
  if (hash === "#review" && analysis.tree.root.children.length > 0)
    return <MainLineReview analysis={analysis} />;
  return <AnalysisBoard analysis={analysis} />;
}

export function AnalysisPage() {
  useTitle(t("common.analysisBoard"));
  // Two history entries can share an address and hold different analyses, so every navigation counts.
  const { value, error, retry } = useLoad(
    async (signal) => new Analysis(await restore(signal)),
    [route.value],
  );
  if (value) return <Workspace analysis={value} />;
  if (!error) return <Loading />;
  return (
    <Notice page icon="search" title={t("analysis.failed")} text={error}>
      <LinkButton variant="primary" href="analysis">
        {t("analysis.startAfresh")}
      </LinkButton>
      <Button onClick={retry}>{t("common.tryAgain")}</Button>
    </Notice>
  );
}
