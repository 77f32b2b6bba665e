// Spanish. The translations are model-made.

/** @type {import("../language.js").Table} */
export default {
  // Loading, and the connection
  "Loading…": "Cargando…",
  "A new version is ready.": "Hay una nueva versión lista.",
  "Update": "Actualizar",
  "The game stopped answering, so it was ended.": "El juego dejó de responder y se cerró.",
  "The game could not be loaded. Check your connection, and reload the page.": "No se pudo cargar el juego. Comprueba tu conexión y recarga la página.",
  "Open this page from a web server, not from a file.": "Abre esta página desde un servidor web, no desde un archivo.",
};
