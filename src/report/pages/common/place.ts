import { useEffect, useState } from "preact/hooks";

/** What is on show. It is kept after the address's `#`, so a link, a reload and the back button all keep it. */
export type Place = Readonly<Record<string, string | undefined>>;

export function currentPlace(): Place {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The link to the current place with these changes. What is undefined or empty goes. */
export function linkTo(changes: Record<string, string | number | undefined>): string {
  const entries = Object.entries({ ...currentPlace(), ...changes }).filter(
    ([, value]) => (value ?? "") !== "",
  );
  return `#${new URLSearchParams(entries.map(([name, value]) => [name, String(value)]))}`;
}

/** Goes there without adding to the history, as a filter should. */
export function adjust(changes: Parameters<typeof linkTo>[0]): void {
  location.replace(linkTo(changes));
}

export function usePlace(): Place {
  const [place, setPlace] = useState(currentPlace);
  useEffect(() => {
    const update = (): void => setPlace(currentPlace());
    addEventListener("hashchange", update);
    update();
    return () => removeEventListener("hashchange", update);
  }, []);
  return place;
}
