// Remakes assets/vendor: the ECharts bundle, plain and compressed, and the licences of all that is in it.
import { copyFileSync, writeFileSync } from "node:fs";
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

// A single-file report holds the compressed copy. Terser and Zopfli each take 4% off it.
const minified = await minify(bundled.outputFiles[0].text, { ecma: 2020, compress: { passes: 2 } });
const script = notice + minified.code + "\n";
writeFileSync(vendor + "echarts.min.js", script);
writeFileSync(vendor + "echarts.min.js.gz", await zopfli.gzipAsync(script, { numiterations: 15 }));

const licences = {
  "echarts/LICENSE": "echarts.LICENSE",
  "echarts/NOTICE": "echarts.NOTICE",
  "echarts/licenses/LICENSE-d3": "d3.LICENSE",
  "zrender/LICENSE": "zrender.LICENSE",
  "tslib/LICENSE.txt": "tslib.LICENSE",
};
for (const [from, to] of Object.entries(licences)) copyFileSync("node_modules/" + from, vendor + to);
