import "./members.css";

/** A code to copy by eye, in groups that a child can hold in mind. */
export function Code({ text }: { text: string }) {
  return (
    <code class="typed-code" dir="ltr" translate={false}>
      {text.match(/.{1,3}/g)?.join(" ")}
    </code>
  );
}
