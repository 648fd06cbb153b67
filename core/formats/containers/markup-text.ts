import { escapeUTF8 } from "entities/escape";

/** Text for an element or an attribute. Line breaks are escaped too, so that each segment keeps to one line. */
export function escapeMarkup(text: string): string {
  return escapeUTF8(text).replace(/[\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
