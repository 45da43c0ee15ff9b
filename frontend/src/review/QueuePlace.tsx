import { t } from "../words/say";

/** Stands where the review will be, while others are served first. */
export function QueuePlace({ place }: { place: number }) {
  return (
    <section class="card stack review-progress" aria-label={t("review.progress")}>
      <h2 aria-live="polite">{t("review.placeInQueue", { place })}</h2>
      <p class="hint">{t("review.keepsItsPlace")}</p>
    </section>
  );
}
