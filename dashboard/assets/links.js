// Follows a link between pages without loading Streamlit again. Browsers that lack the Navigation API load the page.
if (window.navigation && !window.followsLinks) {
  window.followsLinks = true;
  navigation.addEventListener("navigate", (event) => {
    const isPage = !new URL(event.destination.url).pathname.includes("/media/") && event.downloadRequest === null;
    const loads = !event.destination.sameDocument && ["push", "replace"].includes(event.navigationType);
    if (!isPage || !loads || !event.canIntercept) return;
    event.intercept({
      handler() {
        dispatchEvent(new PopStateEvent("popstate"));
        document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
        document.getElementById("vg-tooltip-element")?.classList.remove("visible");
      },
    });
  });
}
