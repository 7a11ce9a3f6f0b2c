// The saves and the owner's files, by name. They are held in memory, and copied to IndexedDB.
//
// One tab has them at a time: the last to open them. It leaves its mark in the same transaction
// that reads them, and every write first looks for that mark. So no tab can write over a newer save.

// Both badges share these. Each has saves of its own: the first's at the top, the second's in "2/".
export const OWN_FILES = /^(words|tracks)\//;
export const SECOND_BADGE = "second-badge"; // this file is there while the page shows two badges

const MARK = ":tab";
const mark = `${Date.now()} ${Math.random()}`;
const RETRY_MS = 3000;
const PATIENCE_MS = 10_000; // Safari may leave a request unanswered

export const sameBytes = (a, b) => a.length === b.length && a.every((byte, n) => byte === b[n]);

const done = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

const inTime = (promise) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE_MS);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });

async function connect() {
  const request = indexedDB.open("pencilbadge", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return done(request);
}

let connection;

async function transactOnce(work) {
  const transaction = (await (connection ??= connect())).transaction("files", "readwrite");
  const working = work(transaction.objectStore("files")).catch((error) => {
    transaction.abort();
    throw error;
  });
  return (await Promise.all([working, done(transaction, "oncomplete")]))[0];
}

// All of `work` is kept, or none. Safari closes the database while the page is in the background,
// so whatever fails is tried again on a new connection.
async function transact(work, tries = 2) {
  try {
    return await inTime(transactOnce(work));
  } catch (error) {
    connection?.then((database) => database.close(), () => {});
    connection = undefined;
    if (tries > 1) return transact(work, tries - 1);
    throw error;
  }
}

// Its events are:
//   change   with the name and bytes of a file; the bytes are null if it was removed
//   unsaved  when storing has begun to fail, and `saved` when all is stored
//   found    with the names and bytes that the database held, if it could not be read at first
//   taken    when another tab has the files
class Storage extends EventTarget {
  files = new Map();
  #unstored = new Set(); // names whose last change is not yet in the database
  #read = false;
  #failing = false;
  #taken = false;
  #last = Promise.resolve(); // of the attempts to store, which take turns
  #waiting = false; // whether an attempt has yet to begin
  #retry;
  #tabs = new BroadcastChannel("pencilbadge");

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  // Whether closing the page would lose something.
  get atRisk() {
    return this.#unstored.size > 0 && (this.#failing || this.#taken);
  }

  open() {
    this.#tabs.onmessage = () => this.#storeSoon();
    document.addEventListener("visibilitychange", () => this.#storeSoon());
    return this.#storeSoon();
  }

  // Null removes the file. Changes that are made together are stored together, or not at all.
  set(name, data) {
    if (data) this.files.set(name, data);
    else this.files.delete(name);
    this.#unstored.add(name);
    this.#storeSoon();
    this.#tell("change", [name, data]);
  }

  // Those that match, in order.
  names(pattern) {
    return [...this.files.keys()].filter((name) => pattern.test(name)).sort();
  }

  // The name as it is spelled here: FAT takes names that differ only in case for one.
  find(name) {
    return [...this.files.keys()].find((kept) => kept.toLowerCase() === name.toLowerCase());
  }

  // The first of those that match which holds just these bytes.
  holding(pattern, bytes) {
    return this.names(pattern).find((name) => sameBytes(this.files.get(name), bytes));
  }

  // "words/mine 2.txt" for "words/mine.txt". It is none of the names to `avoid`.
  nameForCopy(name, avoid = []) {
    for (let copy = 2; ; copy++) {
      const other = name.replace(/\.\w+$/, ` ${copy}$&`);
      if (!this.find(other) && !avoid.includes(other)) return other;
    }
  }

  #storeSoon() {
    if (!this.#waiting) this.#last = this.#last.then(() => this.#store());
    this.#waiting = true;
    return this.#last;
  }

  async #store() {
    this.#waiting = false;
    clearTimeout(this.#retry);
    if (this.#taken) return;
    try {
      if (!this.#read) await this.#readAll();
      else await this.#writeChanges();
    } catch {
      if (!this.#failing) this.#tell("unsaved");
      this.#failing = true;
      this.#retry = setTimeout(() => this.#storeSoon(), RETRY_MS);
    }
  }

  async #readAll() {
    const stored = await transact(async (store) => {
      const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll(), store.put(mark, MARK)].map((each) => done(each)));
      return names.map((name, n) => [name, contents[n]]).filter(([name]) => name !== MARK);
    });
    this.#read = true;
    this.#tabs.postMessage(mark);
    if (!this.#failing) return stored.forEach(([name, data]) => this.files.set(name, data));
    this.#tell("found", stored);
    await this.#writeChanges();
  }

  async #writeChanges() {
    const written = await transact(async (store) => {
      const found = await done(store.get(MARK));
      if (found && found !== mark) return undefined;
      if (!found) {
        // The browser has cleared the database.
        store.put(mark, MARK);
        for (const name of this.files.keys()) this.#unstored.add(name);
      }
      const changes = [...this.#unstored].map((name) => [name, this.files.get(name)]);
      for (const [name, data] of changes) {
        if (data) store.put(data, name);
        else store.delete(name);
      }
      store.transaction.commit();
      return changes;
    });
    this.#taken = !written;
    if (this.#taken) return this.#tell("taken");
    for (const [name, data] of written) if (this.files.get(name) === data) this.#unstored.delete(name);
    if (written.length || this.#failing) this.#tell("saved");
    this.#failing = false;
  }
}

export const storage = new Storage();
