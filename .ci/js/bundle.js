// Remakes assets/vendor: the ECharts bundle, and the licences of all that is in it.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

const vendor = "../../assets/vendor/";

await build({
  entryPoints: ["echarts.entry.js"],
  outfile: vendor + "echarts.min.js",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2020",
  legalComments: "none",
  define: { "process.env.NODE_ENV": '"production"' },
  banner: {
    js: "/*! Apache ECharts, Copyright The Apache Software Foundation, Apache-2.0 (https://www.apache.org/licenses/LICENSE-2.0). " +
      "Includes ZRender (Baidu Inc., BSD-3-Clause), parts of d3 (Mike Bostock, BSD-3-Clause) and tslib (Microsoft, 0BSD). */",
  },
});

const licences = {
  "echarts/LICENSE": "echarts.LICENSE",
  "echarts/NOTICE": "echarts.NOTICE",
  "echarts/licenses/LICENSE-d3": "d3.LICENSE",
  "zrender/LICENSE": "zrender.LICENSE",
  "tslib/LICENSE.txt": "tslib.LICENSE",
};
for (const [from, to] of Object.entries(licences)) copyFileSync("node_modules/" + from, vendor + to);
