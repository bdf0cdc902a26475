// assets/vendor/echarts.min.js defines this global.
declare const echarts: Pick<typeof import("echarts"), "getInstanceByDom" | "init" | "version">;

// assets/unpack.js defines this one.
declare var benchbookUnpack: (packed: string[]) => Promise<void>;

// And assets/save.js this.
declare var benchbookSave: (root: HTMLElement, beneath?: (density: number) => HTMLCanvasElement) => Promise<void>;
