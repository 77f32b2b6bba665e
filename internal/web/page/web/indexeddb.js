// IndexedDB with promises.

/** @typedef {"full" | "blocked" | "newer"} Problem */

/** Some browsers never answer a request to open a database. */
const OPEN_TIMEOUT_MS = 8000;

/** Returns why storage failed. @param {unknown} error @returns {Problem} */
export function problemOf(error) {
  const { name } = Object(error);
  if (name === "VersionError") return "newer";
  return name === "QuotaExceededError" ? "full" : "blocked";
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * Returns a function that runs work in one transaction, and resolves once that is committed. The work may await only the
 * stores' requests. The database is opened when it is first needed.
 * @template {string} Store
 * @param {string} name
 * @param {number} version
 * @param {Record<Store, IDBObjectStoreParameters>} schema
 * @returns {<T>(work: (stores: Record<Store, IDBObjectStore>) => Promise<T>) => Promise<T>}
 */
export function transactionsOf(name, version, schema) {
  const names = /** @type {Store[]} */ (Object.keys(schema));
  /** @type {Promise<IDBDatabase> | null} */
  let connection = null;

  async function connect() {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      for (const store of names) request.result.createObjectStore(store, schema[store]);
    };
    // A newer page may upgrade the database. The next transaction then connects again.
    const opened = resultOf(request).then((database) => Object.assign(database, { onversionchange: () => database.close() }));
    /** @type {Promise<never>} */
    const timeout = new Promise((_, reject) => setTimeout(() => reject(new Error("the database does not answer")), OPEN_TIMEOUT_MS));
    return Promise.race([opened, timeout]);
  }

  return async (work) => {
    const begin = async () => (await (connection ??= connect())).transaction(names, "readwrite");
    const wasConnected = Boolean(connection);
    const transaction = await begin().catch((error) => {
      connection = null;
      if (!wasConnected) throw error;
      return begin();
    });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the transaction was aborted"));
    });
    const stores = /** @type {Record<Store, IDBObjectStore>} */ (Object.fromEntries(names.map((store) => [store, transaction.objectStore(store)])));
    const working = work(stores).catch((error) => {
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? error;
    });
    return (await Promise.all([working, committed]))[0];
  };
}
