// The parts of ECharts that assets/chart.js uses. `npm run bundle` builds them into assets/vendor.
import { CustomChart, LineChart } from "echarts/charts";
import { DataZoomInsideComponent, GridComponent, TooltipComponent } from "echarts/components";
import { getInstanceByDom, init, use, version } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";

use([CustomChart, LineChart, DataZoomInsideComponent, GridComponent, TooltipComponent, CanvasRenderer]);
globalThis.echarts = { getInstanceByDom, init, version };
