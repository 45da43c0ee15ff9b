interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function SearchField({ label, value, onChange }: Props) {
  return (
    <input
      class="input"
      type="search"
      autocomplete="off"
      maxLength={100}
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}
