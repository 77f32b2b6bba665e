// Portuguese, as in Brazil. The translations are model-made.

/** @type {import("../language.js").Table} */
export default {
  // Loading, and the connection
  "Loading…": "Carregando…",
  "A new version is ready.": "Uma nova versão está pronta.",
  "Update": "Atualizar",
  "The game stopped answering, so it was ended.": "O jogo parou de responder e foi encerrado.",
  "The game could not be loaded. Check your connection, and reload the page.": "Não foi possível carregar o jogo. Verifique sua conexão e recarregue a página.",
  "Open this page from a web server, not from a file.": "Abra esta página por um servidor web, não como arquivo.",
};
