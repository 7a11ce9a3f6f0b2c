// The saves and the owner's files, by name, kept in IndexedDB.
//
// One tab has them at a time: the last to open them. It leaves its mark in the same transaction
// that reads them, and every write first looks for that mark. So no tab can write over a newer save.

const MARK = ":tab";
const mark = `${Date.now()} ${Math.random()}`;

const done = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => {
    request[event] = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

export class Storage extends EventTarget {
  files = new Map();
  #database;
  #unkept = new Set(); // names whose last change is not yet in the database

  // It tells of "change", "taken" by another tab, "unsaved" and "saved".
  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  async open() {
    try {
      const request = indexedDB.open("pencilbadge", 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files");
      const database = await done(request);
      const transaction = database.transaction("files", "readwrite");
      const store = transaction.objectStore("files");
      const names = store.getAllKeys(), contents = store.getAll();
      store.put(mark, MARK);
      await done(transaction, "oncomplete");
      names.result.forEach((name, n) => name === MARK || this.files.set(name, contents.result[n]));
      this.#database = database;
    } catch {
      return this.#tell("unsaved");
    }
    const tabs = new BroadcastChannel("pencilbadge");
    tabs.postMessage(mark);
    tabs.onmessage = () => this.#write();
  }

  // Each change is a name and its bytes, or null to remove it. All are kept, or none.
  change(...changes) {
    for (const [name, data] of changes) {
      if (data) this.files.set(name, data);
      else this.files.delete(name);
      this.#unkept.add(name);
      this.#tell("change", [name, data]);
    }
    return this.#write();
  }

  async #write() {
    const names = [...this.#unkept];
    this.#unkept.clear();
    try {
      const transaction = this.#database.transaction("files", "readwrite");
      const store = transaction.objectStore("files");
      if ((await done(store.get(MARK))) !== mark) return this.#tell("taken");
      for (const name of names) {
        if (this.files.has(name)) store.put(this.files.get(name), name);
        else store.delete(name);
      }
      transaction.commit();
      await done(transaction, "oncomplete");
      if (!this.#unkept.size) this.#tell("saved");
    } catch {
      for (const name of names) this.#unkept.add(name);
      this.#tell("unsaved");
    }
  }

  // Those that match, in order.
  names(pattern) {
    return [...this.files.keys()].filter((name) => pattern.test(name)).sort();
  }
}

export const storage = new Storage();
