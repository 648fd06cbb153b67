interface Page<Item> {
  /** This counts the items of all the pages. */
  total: number;
  page: number;
  pages: number;
  items: Item[];
}

/** Gives one page of a list. Pages count from 1, and a number that is no page's gives the nearest one. */
export function pageOf<Item>(all: readonly Item[], size: number, asked = 1): Page<Item> {
  const pages = Math.max(1, Math.ceil(all.length / size));
  const page = Math.min(pages, Math.max(1, Math.trunc(asked) || 1));
  return { total: all.length, page, pages, items: all.slice((page - 1) * size, page * size) };
}
