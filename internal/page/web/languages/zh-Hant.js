// Traditional Chinese, as in Taiwan. The translations are model-made.

/** @type {import("../language.js").Table} */
export default {
  // Loading, and the connection
  "Loading…": "載入中…",
  "A new version is ready.": "新版本已就緒。",
  "Update": "更新",
  "The game stopped answering, so it was ended.": "遊戲沒有回應，因此已結束。",
  "The game could not be loaded. Check your connection, and reload the page.": "無法載入遊戲。請檢查網路連線，再重新整理頁面。",
  "Open this page from a web server, not from a file.": "請透過網頁伺服器開啟此頁面，不要直接開啟檔案。",
};
