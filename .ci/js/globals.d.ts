// assets/vendor/echarts.min.js defines this global.
declare const echarts: Pick<typeof import("echarts"), "getInstanceByDom" | "init" | "version">;
