// Shows the notice of index.html as soon as the page's modules fail to load or to parse.
// This is a classic script in old syntax, so that it runs where they do not.

addEventListener("error", function (event) {
  if (event.target instanceof HTMLLinkElement) return; // such as a missing icon
  document.documentElement.classList.add("has-error");
}, true);
