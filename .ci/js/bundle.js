// Remakes assets/vendor: ECharts and Temml, plain and compressed, and the licences of all that is in them.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import zopfli from "@gfx/zopfli";
import { build } from "esbuild";
import { minify } from "terser";

const vendor = "../../assets/vendor/";

const notice =
  "/*! Apache ECharts, Copyright The Apache Software Foundation, Apache-2.0 (https://www.apache.org/licenses/LICENSE-2.0). " +
  "Includes ZRender (Baidu Inc., BSD-3-Clause), parts of d3 (Mike Bostock, BSD-3-Clause) and tslib (Microsoft, 0BSD). */\n";

// The core always imports these, but charts take their colours and words from the page.
const withoutUnusedData = {
  name: "without-unused-data",
  setup(builder) {
    builder.onLoad({ filter: /(theme.dark|i18n.langZH)\.js$/ }, () => ({ contents: "export default {}" }));
  },
};

const bundled = await build({
  entryPoints: ["echarts.entry.js"],
  write: false,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2020",
  legalComments: "none",
  define: { "process.env.NODE_ENV": '"production"' },
  plugins: [withoutUnusedData],
});

// A single-file report holds the compressed copy. Terser and Zopfli each take 4% off that of ECharts.
async function writeScript(name, text) {
  writeFileSync(vendor + name, text);
  writeFileSync(vendor + name + ".gz", await zopfli.gzipAsync(text, { numiterations: 15 }));
}

const minified = await minify(bundled.outputFiles[0].text, { ecma: 2020, compress: { passes: 2 } });
await writeScript("echarts.min.js", notice + minified.code + "\n");

const temml = (name) => readFileSync("node_modules/temml/" + name, "utf8");
const temmlNotice = `/*! Temml ${JSON.parse(temml("package.json")).version}, Copyright Ron Kok, MIT. */\n`;
await writeScript("temml.min.js", temmlNotice + temml("dist/temml.min.js"));
// Pages fetch no fonts.
writeFileSync(vendor + "temml.css", temmlNotice + temml("dist/Temml-Local.css").replace(/@font-face *{[^}]*}\s*/, ""));

const licences = {
  "echarts/LICENSE": "echarts.LICENSE",
  "echarts/NOTICE": "echarts.NOTICE",
  "echarts/licenses/LICENSE-d3": "d3.LICENSE",
  "zrender/LICENSE": "zrender.LICENSE",
  "temml/LICENSE": "temml.LICENSE",
  "tslib/LICENSE.txt": "tslib.LICENSE",
};
for (const [from, to] of Object.entries(licences)) copyFileSync("node_modules/" + from, vendor + to);
