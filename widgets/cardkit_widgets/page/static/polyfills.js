// What anywidget needs and Safari lacks before 17.4. It must run before the first widget is drawn,
// so our template loads it, and JupyterLab does as an extension (server/labextension.json).

AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    const abort = () => any.abort(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort, { signal: any.signal });
  }
  return any.signal;
};

// JupyterLab expects each extension's script to leave this.
(window._JUPYTERLAB ??= {}).cardkit = { init() {} };
