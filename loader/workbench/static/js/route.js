// The address after "#" names a view and its place, so that Back and reloading work.

export function href(view, place = {}) {
  const given = Object.entries(place).filter(([, value]) => value !== undefined && value !== null && value !== "");
  const query = new URLSearchParams(
    given.map(([name, value]) => [name, name === "spot" ? JSON.stringify(value) : value]),
  );
  return `#${view}${given.length ? "?" : ""}${query}`;
}

export function current() {
  const [view, query] = location.hash.slice(1).split("?");
  const place = Object.fromEntries(new URLSearchParams(query));
  try {
    place.spot &&= JSON.parse(place.spot);
  } catch {
    delete place.spot;
  }
  return { view, place };
}

export function go(view, place) {
  location.hash = href(view, place);
}

/** Note a place within the view that is on show. Its link in the header leads back there. */
export function remember(view, place) {
  if ((current().view || "page") !== view) return;
  history.replaceState(null, "", href(view, place));
  document.querySelector(`nav [data-view=${view}]`).href = location.hash;
}
