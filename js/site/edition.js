// A static host lets a browser keep its files for hours or days, and a site that was built again would not show.

/**
 * Load the page again if the host has another edition of the site than this page came from.
 * @param {URL} site @param {string} edition
 */
export async function reloadIfRebuilt(site, edition) {
  const newest = (await freshJson(new URL("jupyter-lite.json", site)))?.["jupyter-config-data"]?.toucheEdition;
  const tried = `touche edition ${location.pathname}`; // Only once, since a proxy may go on giving the old page.
  if (!newest || newest === edition || sessionStorage.getItem(tried) === newest) return;
  sessionStorage.setItem(tried, newest);
  location.reload();
  await new Promise(() => {});
}

/** What the host has now, which also renews the browser's copy. Null if it cannot be had. @param {URL} address */
export async function freshJson(address) {
  try {
    const answer = await fetch(address, { cache: "reload" });
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}
