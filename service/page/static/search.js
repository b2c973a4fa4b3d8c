// The collection's section of the page: a search, or one work, as the address says.

import { SearchScreen } from "./collection-search.js";
import { WorkScreen } from "./collection-work.js";
import { isShown } from "./dom.js";

export { gallery } from "./collection-gallery.js";

/** Gives the function that shows an address's parameters. */
export function mountCollection(section, overview, workbench) {
  const [search, work] = [new SearchScreen(overview.index_styles, workbench), new WorkScreen(workbench)];
  section.append(search.node);
  return (parameters) => {
    const id = parameters.get("work");
    const screen = id ? work : search;
    // Only one is in the page at a time, so that the section's first heading is the one on show.
    const isNew = !isShown(screen.node);
    if (isNew) section.replaceChildren(screen.node);
    if (id) work.show(id, search.address);
    else search.show(parameters, isNew && work.id);
  };
}
