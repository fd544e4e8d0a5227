const CONFIG = { displayModeBar: false, typesetMath: false, doubleClick: false, showTips: false };
const MISSING = "The chart could not be downloaded, so here are its figures. Reload to try again.";
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

// What Plotly.animate cannot change in a trace. It styles no new bar, recolours none, and skips a heatmap.
function fixedIn(trace) {
  const bare = JSON.stringify(trace, (_, value) => (Array.isArray(value) ? value.length > 0 : value));
  return { scatter: bare, bar: [bare, trace.x?.length, trace.marker] }[trace.type] ?? trace;
}

function make(name, className, ...children) {
  const element = Object.assign(document.createElement(name), { className });
  element.append(...children); // strings become text, never markup
  return element;
}

function plotlyFromKernel(model) {
  return new Promise((resolve) => {
    model.on("msg:custom", (_, [source]) => {
      const src = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      const onload = () => resolve(window.Plotly);
      document.head.append(Object.assign(document.createElement("script"), { src, onload }));
    });
    model.send({});
  });
}

function tableOf([head, ...rows]) {
  const heading = (text, scope) => Object.assign(make("th", "", text), { scope });
  function cell(text, column) {
    const element = make("td", "", text);
    element.dataset.heading = head[column + 1];
    return element;
  }
  const line = ([name, ...cells]) => make("tr", "", heading(name, "row"), ...cells.map(cell));
  const top = make("tr", "", ...head.map((text) => heading(text, "col")));
  return make("table", "", make("thead", "", top), make("tbody", "", ...rows.map(line)));
}

function keyOf([colour, name, meaning]) {
  const swatch = make("i", "");
  swatch.style.background = colour;
  return make("li", "", swatch, make("span", "", make("b", "", name), meaning && ` ${meaning}`));
}

export default {
  render({ model, el }) {
    const title = make("figcaption", "");
    const keys = make("ul", "al-keys");
    const graph = Object.assign(make("div", "al-graph"), { role: "img" });
    const note = make("p", "al-note");
    const table = make("div", "al-table");
    const fold = make("details", "", make("summary", "", "Show as a table"), table);
    el.append(make("figure", "al-chart", title, keys, graph, make("div", "al-under", note, fold)));
    const plotly = (window.ambushlabPlotly ??= plotlyFromKernel(model));
    let inView = true, missing = false, timer, frame, width, drawn, keysShown, axesShown;

    // The words and the height wait for nothing, or the page would jump under the reader's finger later.
    function write() {
      const chart = model.get("chart");
      if (!chart.figure) return;
      title.textContent = graph.ariaLabel = chart.title;
      note.textContent = missing ? MISSING : chart.note;
      if (keysShown !== (keysShown = JSON.stringify(chart.keys))) keys.replaceChildren(...chart.keys.map(keyOf));
      table.replaceChildren(fold.open ? tableOf(chart.table) : "");
      graph.style.height = `${missing ? 0 : chart.figure.layout.height}px`;
    }

    // Always the newest chart: any that came in the meantime are never drawn.
    async function draw() {
      const Plotly = await plotly.catch(() => null);
      const { figure } = model.get("chart");
      if (!Plotly || !figure || !width || figure === drawn) return;
      drawn = figure;
      const { data, layout } = structuredClone(figure); // Plotly writes into what it is given
      layout.font.size = Math.min(layout.font.size, width / 24); // labels are cut to fit a 360 px phone
      // Most steps of a slider change only the figures. Leaving the axes alone then halves the work.
      const sameAxes = axesShown === (axesShown = JSON.stringify([layout, width, data.map(fixedIn)]));
      if (sameAxes) Plotly.animate(graph, { data, traces: [...data.keys()] }, AT_ONCE).catch(() => {}); // overtaken
      else Plotly.react(graph, data, { ...layout, width }, CONFIG);
    }

    // At once, while the kernel works on the next chart, but only once in a frame. A chart out of view
    // waits for the drag to end, and leaves the time to those in view.
    function schedule() {
      clearTimeout(timer);
      if (!inView) timer = setTimeout(draw, 300);
      else frame ||= (draw(), requestAnimationFrame(() => ((frame = 0), draw())));
    }

    const seen = new IntersectionObserver((entries) => (inView = entries.at(-1).isIntersecting));
    // Asking for the width at each draw would lay the page out once more.
    const sized = new ResizeObserver(() => {
      if (width === graph.clientWidth) return;
      [width, drawn] = [graph.clientWidth, null];
      schedule();
    });
    seen.observe(graph);
    sized.observe(graph);
    fold.ontoggle = write;
    model.on("change:chart", () => (write(), schedule()));
    plotly.catch(() => ((missing = fold.open = true), write()));
    write();
    return () => {
      width = 0; // a draw may still be due
      seen.disconnect();
      sized.disconnect();
      plotly.then((Plotly) => Plotly.purge(graph), () => {});
    };
  },
};
