// Loads the command's chunks as `require` would, but from V8's code cache, because compiling them is half of a short
// run. Any Node but the one that built them compiles them as usual.

/**
 * Gives a function that runs one of the chunks in `cli/`. dist/kwhen.js, the executable and worker threads are each made
 * of this function's text, so it uses nothing around it. The build learns of each chunk through `onLoad`.
 */
module.exports = function makeLauncher(onLoad) {
  "use strict";
  const fs = process.getBuiltinModule("node:fs");
  const vm = process.getBuiltinModule("node:vm");

  const onDisk = (folder) => ({
    folder,
    has: (name) => fs.existsSync(`${folder}/${name}`) && fs.statSync(`${folder}/${name}`).isFile(),
    read: (name) => fs.readFileSync(`${folder}/${name}`),
    openParts(name) {
      const file = fs.openSync(`${folder}/${name}`);
      return (start, length) => {
        const bytes = Buffer.allocUnsafeSlow(length);
        return bytes.subarray(0, fs.readSync(file, bytes, 0, length, start));
      };
    },
  });

  const inExecutable = (sea) => ({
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
  });

  let files;
  let findCached;
  const loaded = new Map();

  /** scripts/code-cache.js describes the file. */
  function openCache(command) {
    const cacheName = `cli/${process.version}-${process.arch}.cache`;
    if (!files.has(cacheName)) return () => undefined;
    const read = files.openParts(cacheName);
    const indexLength = read(0, 4).readUInt32LE();
    const index = JSON.parse(read(4, indexLength));
    return (name) => {
      const [start, codeLength, length] = index[`${command} ${name}`] ?? index[name] ?? [];
      if (!length) return undefined;
      const bytes = read(4 + indexLength + start, length);
      return { code: bytes.toString("utf8", 0, codeLength), cachedData: bytes.subarray(codeLength) };
    };
  }

  /** A package is loaded when one of its exports is first used: most runs need no pattern, YAML or JSONPath. */
  function onFirstUse(work) {
    let exports;
    return new Proxy({}, { get: (_, key) => (exports ??= work())[key] });
  }

  function requireFromChunk(name) {
    if (name.startsWith("./package-")) return onFirstUse(() => load(name.slice(2)));
    if (name.startsWith("./")) return load(name.slice(2));
    // The command-line parser asks for it at once, for a feature that we do not use.
    if (name === "node:child_process") return onFirstUse(() => process.getBuiltinModule(name));
    const builtIn = process.getBuiltinModule(name);
    if (builtIn) return builtIn;
    // A bundled package is trying for an optional one.
    throw Object.assign(new Error(`${name} is not bundled`), { code: "MODULE_NOT_FOUND" });
  }

  /** What src/cli/built-files.ts gets. */
  const launcher = {
    has: (name) => files.has(name),
    read: (name) => files.read(name),
    scriptFor: (chunk) => `(${makeLauncher})()(...${JSON.stringify([files.folder, chunk])})`,
  };

  function load(name) {
    if (!loaded.has(name)) {
      const { code = `(function (module, require, KWHEN_LAUNCHER) {${files.read(`cli/${name}`)}\n})`, cachedData } =
        findCached(name) ?? {};
      const script = new vm.Script(code, { filename: `${files.folder ?? "kwhen"}/cli/${name}`, cachedData });
      onLoad?.(name, code, script);
      const module = {};
      script.runInThisContext()(module, requireFromChunk, launcher);
      loaded.set(name, module.exports);
    }
    return loaded.get(name);
  }

  /** The built files are in `folder`, or without one are the executable's assets. */
  return (folder, entry) => {
    files = folder ? onDisk(folder) : inExecutable(process.getBuiltinModule("node:sea"));
    findCached = openCache(process.argv[2]);
    load(entry);
  };
};
