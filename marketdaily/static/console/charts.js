// Draws each chart block from the JSON beside its canvas, with the Chart.js that Unfold ships.
(() => {
  const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--c-${name}`);

  function dataset(spec, series) {
    const ink = colour(series.tone);
    const common = { label: series.label, data: series.values, borderColor: ink, backgroundColor: ink };
    const line = { ...common, type: "line", spanGaps: true, pointHitRadius: 8 };
    if (series.style === "guide") {
      return { ...line, borderDash: [5, 4], borderWidth: 1.5, pointRadius: 0, pointStyle: "line" };
    }
    if (series.style === "band") {
      const isUpper = spec.series.find((each) => each.style === "band") !== series;
      const shade = { backgroundColor: `${ink}80`, fill: isUpper && "-1" };
      return { ...line, ...shade, borderWidth: 0, pointRadius: 0, order: 2, inLegend: false };
    }
    if (series.style === "marks") {
      return { ...line, showLine: false, pointStyle: "crossRot", pointRadius: 6, pointBorderWidth: 2 };
    }
    if (spec.kind === "line") {
      const few = series.values.filter((value) => value !== null).length < 25;
      return { ...line, borderWidth: 2, pointRadius: few ? 3 : 0 };
    }
    return { ...common, type: "bar", maxBarThickness: 28, barPercentage: 0.95, order: 1 };
  }

  function draw(canvas) {
    const spec = JSON.parse(canvas.nextElementSibling.textContent);
    const stacked = spec.kind === "stack";
    const dated = /^\d{4}-\d\d-\d\d/.test(spec.labels[0]);
    const days = (Date.parse(spec.labels.at(-1).slice(0, 10)) - Date.parse(spec.labels[0].slice(0, 10))) / 864e5;
    const shortDate = (index) => spec.labels[index].slice(...(days > 200 ? [0, 7] : [5, 10]));
    const withUnit = (value) => `${value.toLocaleString(undefined, { maximumFractionDigits: 4 })}${spec.unit}`;
    Chart.getChart(canvas)?.destroy();
    Chart.defaults.color = colour("subtle");
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    new Chart(canvas, {
      data: { labels: spec.labels, datasets: spec.series.map((series) => dataset(spec, series)) },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index", intersect: false },
        plugins: {
          legend: {
            position: "bottom",
            labels: {
              usePointStyle: true,
              boxHeight: 7,
              filter: (item, data) => data.datasets[item.datasetIndex].inLegend !== false,
            },
          },
          tooltip: {
            filter: (item) => item.raw !== null,
            callbacks: { label: (item) => `${item.dataset.label}: ${withUnit(item.raw)}` },
          },
        },
        scales: {
          x: {
            stacked,
            offset: spec.kind !== "line",
            grid: { display: false },
            ticks: dated
              ? { maxRotation: 0, maxTicksLimit: 6, callback: shortDate }
              : { autoSkip: false, maxRotation: 0, callback: (index) => spec.labels[index].split(" ") },
          },
          y: {
            stacked,
            ...spec.bounds,
            border: { display: false },
            grid: { color: colour("line") },
            ticks: { maxTicksLimit: 6, callback: withUnit },
          },
        },
      },
    });
  }

  const drawAll = () => document.querySelectorAll(".c-chart canvas").forEach(draw);
  // Unfold switches between light and dark by a class on the root element.
  new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["class"] });
  drawAll();
})();
