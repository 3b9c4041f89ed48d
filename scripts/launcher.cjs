#!/usr/bin/env node
// The build copies this to dist/kwhen.js, which is also the executable's main script. It loads the command's chunks as
// `require` would, but from V8's code cache, because compiling them is half of a short run. Any Node but the one that
// built them compiles them as usual.

/**
 * Runs one of the chunks in `cli/`. The built files are in `folder`, or are the executable's assets.
 * A worker thread runs this function from its text, so it uses nothing around it but `require`.
 */
function launch(folder, entry) {
  "use strict";
  const fs = require("node:fs");
  const sea = require("node:sea");
  const vm = require("node:vm");

  const onDisk = {
    has: (name) => fs.existsSync(`${folder}/${name}`) && fs.statSync(`${folder}/${name}`).isFile(),
    read: (name) => fs.readFileSync(`${folder}/${name}`),
    openParts(name) {
      const file = fs.openSync(`${folder}/${name}`);
      return (start, length) => {
        const bytes = Buffer.allocUnsafeSlow(length);
        return bytes.subarray(0, fs.readSync(file, bytes, 0, length, start));
      };
    },
  };

  const inExecutable = {
    has(name) {
      try {
        return Boolean(sea.getRawAsset(name));
      } catch {
        return false;
      }
    },
    // A copy, because writing to the executable's own memory would end the process.
    read: (name) => Buffer.from(sea.getAsset(name)),
    openParts(name) {
      // Asked for once, as V8 counts each answer as new memory, and would soon collect garbage.
      const asset = sea.getRawAsset(name);
      return (start, length) => Buffer.from(asset, start, length);
    },
  };

  const files = sea.isSea() ? inExecutable : onDisk;
  const cacheName = `cli/${process.version}-${process.arch}.cache`;
  const chunks = new Map();

  /**
   * The cache is one file, as opening two for each chunk slows a short run. It has the length of an index, the
   * index, and then each chunk's code with what V8 made of it.
   */
  function openCache() {
    if (!files.has(cacheName)) return { names: [], entryOf: () => undefined };
    const read = files.openParts(cacheName);
    const indexLength = read(0, 4).readUInt32LE();
    const index = JSON.parse(read(4, indexLength));
    const entryOf = (name) => {
      if (!index[name]) return undefined;
      const [start, codeLength, length] = index[name];
      const bytes = read(4 + indexLength + start, length);
      return { code: bytes.toString("utf8", 0, codeLength), cachedData: bytes.subarray(codeLength) };
    };
    return { names: Object.keys(index), entryOf };
  }

  const cache = openCache();

  /** A package is loaded when one of its exports is first used: most runs need no pattern, YAML or JSONPath. */
  function onFirstUse(work) {
    let exports;
    return new Proxy({}, { get: (_, key) => (exports ??= work())[key] });
  }

  function requireFromChunk(name) {
    if (name.startsWith("./package-")) return onFirstUse(() => load(name.slice(2)));
    // The command-line parser asks for it at once, for a feature that we do not use.
    if (name === "node:child_process") return onFirstUse(() => require(name));
    if (name.startsWith("./")) return load(name.slice(2));
    if (name.startsWith("node:") || require("node:module").isBuiltin(name)) return require(name);
    // A bundled package is trying for an optional one. In the executable, Node's `require` would print a warning.
    throw Object.assign(new Error(`${name} is not bundled`), { code: "MODULE_NOT_FOUND" });
  }

  /** What src/cli/built-files.ts gets. */
  const launcher = {
    has: files.has,
    read: files.read,
    scriptFor: (chunk) => `(${launch})(${JSON.stringify(folder)}, ${JSON.stringify(chunk)})`,
  };

  function load(name) {
    if (!chunks.has(name)) {
      const { code = `(function (module, require, KWHEN_LAUNCHER) {${files.read(`cli/${name}`)}\n})`, cachedData } =
        cache.entryOf(name) ?? {};
      const script = new vm.Script(code, { filename: `${folder}/cli/${name}`, cachedData });
      const module = {};
      script.runInThisContext()(module, requireFromChunk, launcher);
      chunks.set(name, { code, script, exports: module.exports });
    }
    return chunks.get(name).exports;
  }

  /** For the build to call after a run, so that the cache holds every function that the run compiled. */
  function saveCodeCache() {
    const entries = new Map(cache.names.map((name) => [name, cache.entryOf(name)]));
    for (const [name, { code, script }] of chunks) entries.set(name, { code, cachedData: script.createCachedData() });
    const [index, parts] = [{}, []];
    let start = 0;
    for (const [name, { code, cachedData }] of entries) {
      parts.push(Buffer.concat([Buffer.from(code), cachedData]));
      index[name] = [start, Buffer.byteLength(code), parts.at(-1).length];
      start += parts.at(-1).length;
    }
    const head = Buffer.from(`....${JSON.stringify(index)}`);
    head.writeUInt32LE(head.length - 4);
    fs.writeFileSync(`${folder}/${cacheName}`, Buffer.concat([head, ...parts]));
  }

  load(entry);
  return { saveCodeCache };
}

module.exports = launch(__dirname, "main.js");
