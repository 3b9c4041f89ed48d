// Makes release/kwhen.vsix from this folder and dist/. A .vsix is a zip with two files that describe it.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { licensesOf } from "../../scripts/licenses.js";

const here = (name) => path.join(import.meta.dirname, name);
const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
const manifest = { ...JSON.parse(fs.readFileSync(here("manifest.json"), "utf8")), version };

const client = await build({
  entryPoints: [here("extension.js")],
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  external: ["vscode"],
  minify: true,
  legalComments: "none",
  metafile: true,
  write: false,
});

// The code cache fits only the Node that made it.
const chunks = fs.readdirSync("dist/cli").flatMap((name) => (name.endsWith(".js") ? `cli/${name}` : []));
const server = ["kwhen.js", "package.json", "LICENSE.txt", "THIRD-PARTY-LICENSES.txt", ...chunks];
const extension = {
  "package.json": JSON.stringify(manifest, null, 2),
  "extension.js": client.outputFiles[0].text,
  "README.md": fs.readFileSync(here("README.md")),
  "LICENSE.txt": fs.readFileSync("LICENSE"),
  "THIRD-PARTY-LICENSES.txt": licensesOf([client]),
  ...Object.fromEntries(server.map((name) => [`server/${name}`, fs.readFileSync(`dist/${name}`)])),
};

const XML = '<?xml version="1.0" encoding="utf-8"?>';
const TYPES = {
  js: "application/javascript",
  json: "application/json",
  md: "text/markdown",
  txt: "text/plain",
  vsixmanifest: "text/xml",
};
const files = {
  "[Content_Types].xml": `${XML}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
${Object.entries(TYPES)
  .map(([ending, type]) => `  <Default Extension=".${ending}" ContentType="${type}"/>`)
  .join("\n")}
</Types>`,
  "extension.vsixmanifest": `${XML}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
  </Assets>
</PackageManifest>`,
  ...Object.fromEntries(Object.entries(extension).map(([name, content]) => [`extension/${name}`, content])),
};

fs.mkdirSync("release", { recursive: true });
const bytes = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
fs.writeFileSync("release/kwhen.vsix", zipSync(Object.fromEntries(bytes)));
console.log("Wrote release/kwhen.vsix");
