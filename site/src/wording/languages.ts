const NAMES = new Intl.DisplayNames("en", { type: "language" });

/** "en-de" gives "English–German". Anything but two plain codes stays as it is. */
export function languagePair(langs: string): string {
  if (!/^[a-z]{2,3}-[a-z]{2,3}$/i.test(langs)) return langs;
  return langs
    .split("-")
    .map((code) => NAMES.of(code))
    .join("–");
}
