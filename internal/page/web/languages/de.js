// German. The translations are model-made.

/** @type {import("../language.js").Table} */
export default {
  // Loading, and the connection
  "Loading…": "Wird geladen…",
  "A new version is ready.": "Eine neue Version ist bereit.",
  "Update": "Aktualisieren",
  "The game stopped answering, so it was ended.": "Das Spiel hat nicht mehr reagiert und wurde beendet.",
  "The game could not be loaded. Check your connection, and reload the page.": "Das Spiel konnte nicht geladen werden. Prüfe deine Verbindung und lade die Seite neu.",
  "Open this page from a web server, not from a file.": "Öffne diese Seite über einen Webserver, nicht als Datei.",
};
