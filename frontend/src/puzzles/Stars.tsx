import "./solver.css";
import { classes } from "../ui/Button";
import { t } from "../words/say";

export function Star({ lit = true }: { lit?: boolean }) {
  return (
    <svg class={classes("puzzle-star", lit && "lit")} viewBox="0 0 24 24" aria-hidden="true">
      <path d="M12 2.5l2.9 6.1 6.6.9-4.8 4.6 1.2 6.6L12 17.5l-5.9 3.2 1.2-6.6L2.5 9.5l6.6-.9z" />
    </svg>
  );
}

/** What a solved puzzle has earned. */
export function Stars({ count }: { count: number }) {
  return (
    <span class="puzzle-stars" role="img" aria-label={t("puzzles.starsEarned", { count })}>
      {[1, 2, 3].map((place) => (
        <Star key={place} lit={place <= count} />
      ))}
    </span>
  );
}

const sparks = 14;

/** Stars that fly over the board and are gone, to leave the last position in view. */
export function Fireworks() {
  return (
    <div class="puzzle-fireworks" aria-hidden="true">
      {Array.from({ length: sparks }, (_, i) => (
        <span key={i} style={{ "--angle": `${i / sparks}turn`, "--reach": i % 2 ? "42cqw" : "27cqw" }}>
          <Star />
        </span>
      ))}
    </div>
  );
}
