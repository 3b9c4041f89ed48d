import fs from "node:fs";

/** The licences of all the packages in some of esbuild's results, as one text. */
export function licensesOf(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, "utf8"));
    const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map((file) => fs.readFileSync(`${folder}/${file}`, "utf8"))];
  });
  return notices.map((parts) => parts.join("\n\n")).join("\n\n-----\n\n");
}
